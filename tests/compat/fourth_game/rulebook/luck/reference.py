from rulebook.reference import Section, Text

SECTIONS = (Section("wishing", "Wishing", (Text("Roll a die. On 4 or more, keep the charm as a token."),)),)
