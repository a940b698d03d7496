"""What a page says, read from its markup."""

import html
import re


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())
