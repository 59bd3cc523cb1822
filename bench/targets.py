"""How a figure is shown beside its target."""


def target_note(is_met: bool, target: object) -> str:
    return f"(target: {target}; {'met' if is_met else 'MISSED'})"
