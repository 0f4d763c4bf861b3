"""The form kit, which knows no game.

`inputs` and `choices` hold one value each, `groups` a table of them, and `lists` any number of tables. All have
`value`, `set_value` and `changed`, so any one fits inside another. To edit with an OK button, put them in a
`CommandDialog`; to edit as the user goes, in a `LiveForm`.
"""
