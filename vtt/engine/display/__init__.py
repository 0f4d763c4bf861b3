"""What a ruleset puts into words for any screen: the window, paper, or a phone."""
