"""From Python 3.14, annotations are read late, when any attribute of their class can hide an imported name."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = ("rulebook", "campaign", "spells", "characters", "gamenight", "transfer", "spellwright")


def bound_by(statement):
    match statement:
        case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr()):
            return {name}
        case ast.Assign(targets=targets):
            return {target.id for target in targets if isinstance(target, ast.Name)}
    return set()


def annotated_with(statement):
    match statement:
        case ast.FunctionDef():
            arguments = (each for each in ast.walk(statement.args) if isinstance(each, ast.arg))
            annotations = [statement.returns, *(each.annotation for each in arguments)]
        case ast.AnnAssign():
            annotations = [statement.annotation]
        case _:
            annotations = []
    nodes = (node for each in annotations if each for node in ast.walk(each))
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def hidden_names(source):
    for owner in ast.walk(ast.parse(source)):
        if isinstance(owner, ast.ClassDef):
            later = set()
            for statement in reversed(owner.body):
                later |= bound_by(statement)
                yield from (f"{statement.lineno}: {name}" for name in annotated_with(statement) & later)


@pytest.mark.slow
def test_no_annotation_uses_a_name_that_its_class_goes_on_to_bind():
    assert list(hidden_names("class Kind:\n  def rules(self) -> rules.Spell: ...")) == ["2: rules"]
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    found = [f"{path}:{fault}" for path in paths for fault in hidden_names(path.read_text("utf-8"))]
    assert found == []
