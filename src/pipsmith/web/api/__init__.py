"""The JSON API. The pages act through it too, so whatever they can do a program can."""

from fastapi import FastAPI

from pipsmith.web.api import matches, own_data, rooms, seats, server, visitors

ROUTERS = tuple(each.router for each in (matches, rooms, seats, visitors, own_data, server))

_REFUSAL = {
    "description": "A refusal. Nothing has changed.",
    "content": {
        "application/json": {
            "schema": {
                "type": "object",
                "properties": {"error": {"type": "string"}},
                "required": ["error"],
            }
        }
    },
}


def describe(app: FastAPI) -> None:
    """Have `/openapi.json` give our refusals and tokens in place of FastAPI's usual ones."""
    generate = app.openapi

    def openapi() -> dict[str, object]:
        description = generate()
        for operations in description["paths"].values():
            for operation in operations.values():
                operation["responses"].pop("422", None)
                operation["responses"] |= {"4XX": _REFUSAL, "503": _REFUSAL}
        components = description["components"]
        for unused in ("HTTPValidationError", "ValidationError"):
            components["schemas"].pop(unused, None)
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        description["security"] = [{"token": []}, {}]
        return description

    app.openapi = openapi  # type: ignore[method-assign]
