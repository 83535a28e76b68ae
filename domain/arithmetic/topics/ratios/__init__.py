"""One ratio, and the amounts that it ties together."""
