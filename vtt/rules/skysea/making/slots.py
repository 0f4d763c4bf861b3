from vtt.rules.skysea.entries import Arm


def fits(arms: list[Arm]) -> bool:
    needs = [arm.stow for arm in arms] + ["belt" for arm in arms if arm.ammunition]
    back, belt = needs.count("back"), needs.count("belt")
    return back <= 3 and back + belt <= 4 and len(needs) <= 5
