"""YAML as kube-scheduler reads its own file: a repeated key is an error, and null fields and items are kept."""

from collections.abc import Iterator
from typing import Any

import yaml
from yaml.composer import Composer

from schedviz.cluster.messages import InputError


class _Trees(Composer, yaml.CSafeLoader):
    """Unlike PyYAML, Kubernetes lets an anchor's name be used again."""

    def __init__(self, data: bytes) -> None:
        yaml.CSafeLoader.__init__(self, data)
        Composer.__init__(self)

    def compose_node(self, parent: Any, index: Any) -> Any:
        if isinstance(event := self.peek_event(), yaml.ScalarEvent | yaml.CollectionStartEvent):
            self.anchors.pop(event.anchor, None)
        return super().compose_node(parent, index)


def trees_of(data: bytes) -> Iterator[yaml.Node]:
    """One for each document that `plain_documents`, which must have passed the text, gives."""
    trees = _Trees(data)
    while trees.check_node():
        if (tree := trees.get_node()) and not _is_null(tree):
            yield tree


def as_written(node: yaml.Node, value: object) -> object:
    """`value`, which `plain_documents` made of `node`, with the nulls that it dropped."""
    if isinstance(node, yaml.MappingNode) and isinstance(value, dict):
        children: dict[str, yaml.Node] = {}
        for key, child in _pairs(node):
            if key.value in children:
                raise InputError(f"line {key.start_mark.line + 1}: `{key.value[:100]}` is given twice")
            children[key.value] = child
        kept = {key: as_written(children[key], each) if key in children else each for key, each in value.items()}
        return kept | {key: None for key, child in children.items() if _is_null(child)}
    if isinstance(node, yaml.SequenceNode) and isinstance(value, list):
        items = iter(value)
        return [None if _is_null(child) else as_written(child, next(items, None)) for child in node.value]
    return value


def _is_null(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and node.tag == "tag:yaml.org,2002:null"


def _pairs(mapping: yaml.Node) -> Iterator[tuple[yaml.Node, yaml.Node]]:
    """With those merged in by `<<`, which the scheduler does not let a mapping override."""
    for key, value in mapping.value if isinstance(mapping, yaml.MappingNode) else ():
        if key.value == "<<":
            for base in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                yield from _pairs(base)
        elif isinstance(key, yaml.ScalarNode):
            yield key, value
