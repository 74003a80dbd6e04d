from characters.files.games import GameFiles


class LuckFiles(GameFiles):
    name = "luck"


FILES = LuckFiles()
