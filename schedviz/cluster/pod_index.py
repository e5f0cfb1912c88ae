"""Find the templates that a label selector matches, without trying it on every pod."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from schedviz.cluster.objects.meta import Labels
from schedviz.cluster.pods import Template
from schedviz.cluster.selectors import Selector, matches


class PodIndex:
    def __init__(self, templates: Iterable[Template], namespace_labels: dict[str, Labels]) -> None:
        # Templates with the same labels are tried as one.
        groups: dict[tuple[object, ...], list[Template]] = defaultdict(list)
        for template in templates:
            groups[template.namespace, *template.labels.items()].append(template)
        self._in_namespace: dict[str, list[list[Template]]] = defaultdict(list)
        self._with_label: dict[tuple[str, str, str], list[list[Template]]] = defaultdict(list)
        for group in groups.values():
            namespace = group[0].namespace
            self._in_namespace[namespace].append(group)
            for key, value in group[0].labels.items():
                self._with_label[namespace, key, value].append(group)
        self._namespace_labels = {
            name: namespace_labels.get(name, {}) | {"kubernetes.io/metadata.name": name} for name in self._in_namespace
        }
        self.namespaces = lru_cache(None)(self._namespaces)

    def _namespaces(self, selector: Selector) -> frozenset[str]:
        """Of the namespaces that have pods."""
        return frozenset(name for name, labels in self._namespace_labels.items() if matches(selector, labels))

    def select(self, namespaces: Iterable[str], selector: Selector) -> list[Template]:
        found: list[Template] = []
        for namespace in namespaces:
            for group in self._candidates(namespace, selector):
                if matches(selector, group[0].labels):
                    found += group
        return found

    def _candidates(self, namespace: str, selector: Selector) -> list[list[Template]]:
        """The groups that meet the selector's rarest `In` requirement."""
        options = [
            [self._with_label.get((namespace, each.key, value), []) for value in dict.fromkeys(each.values)]
            for each in selector
            if each.operator == "In"
        ]
        if not options:
            return self._in_namespace.get(namespace, [])
        return [group for groups in min(options, key=lambda lists: sum(map(len, lists))) for group in groups]
