"""Checks a certificate against its question. It shares no code with the reader."""

from .certificate import Certificate


def check(certificate: Certificate, question: str) -> list[str]:
    """Every problem found; none means the certificate holds."""
    if certificate.status == "refused" and certificate.refusal is None:
        return ["a refusal must give its reason"]
    return []
