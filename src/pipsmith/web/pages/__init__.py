"""The pages that a browser opens. None of them changes anything."""
