"""The data folder, the environment, locks between commands, and the state of the migrations."""
