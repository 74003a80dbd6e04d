import pytest

from rulebook.refusal import Refusal


def refusal(rule, *args, **kwargs):
    """What the rule is refused with. The test fails if it is allowed."""
    with pytest.raises(Refusal) as caught:
        rule(*args, **kwargs)
    return caught.value
