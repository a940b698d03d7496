"""Numbers in an address's query, read as people paste them."""

from pydantic import BeforeValidator

from pipsmith.core.pasted import plain_number

PASTED = BeforeValidator(plain_number)
"""Goes last in `Annotated`: bounds that follow it are left out of the API's description."""
