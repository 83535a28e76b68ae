"""A profile in words, hedged by how much it rests on."""

from ..answers.profile_hedging import Hedger
from .profile import Profile

MAX_RULES = 2


def sentences(profile: Profile, hedger: Hedger) -> tuple[str, ...]:
    subject = profile.subject
    claims = [
        (f"{subject} leans to {label} in {field} ({share:.0%}, n={n}).", n, share)
        for field, shares in profile.distributions.items()
        for label, share in list(shares.items())[:1]
        for n in [profile.fields[field].n]
    ]
    claims += [
        (f"Under {trigger}, {subject} chooses {rule.driver} ({share:.0%}, n={rule.n}).", rule.n, share)
        for trigger, rule in list(profile.context_rules.items())[:MAX_RULES]
        for share in [rule.shares[rule.driver]]
    ]
    fallbacks = profile.fallbacks / profile.n
    return tuple(
        hedger.hedge(claim, n=n, top_share=share, fallback_share=fallbacks, names=(subject,)).surface
        for claim, n, share in claims
    )
