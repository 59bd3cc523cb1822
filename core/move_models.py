"""A migration operation that moves models from another app. Django has none of its own."""

from typing import Any

from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class MoveModels(Operation):
    """The tables keep their names and their rows, and admin accounts keep their permissions."""

    def __init__(self, old_app: str, names: list[str]) -> None:
        self.old_app, self.names = old_app, names

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        for name in self.names:
            model = state.models[app_label, name] = state.models.pop((self.old_app, name))
            model.app_label, model.options["db_table"] = app_label, f"{self.old_app}_{name}"
        moved = {f"{self.old_app}.{name}": f"{app_label}.{state.models[app_label, name].name}" for name in self.names}
        for model in state.models.values():
            for name, field in model.fields.items():
                if field.is_relation:
                    _name, _path, args, options = field.deconstruct()
                    for key in options.keys() & {"to", "through"}:
                        options[key] = moved.get(options[key].lower(), options[key])
                    model.fields[name] = type(field)(*args, **options)
        vars(state).pop("apps", None)  # the model classes that Django had built from this state

    def database_forwards(self, app_label: str, schema_editor: Any, from_state: Any, to_state: Any) -> None:
        self._relabel(from_state, self.old_app, app_label)

    def database_backwards(self, app_label: str, schema_editor: Any, from_state: Any, to_state: Any) -> None:
        self._relabel(from_state, app_label, self.old_app)

    def _relabel(self, state: ProjectState, old: str, new: str) -> None:
        content_types = state.apps.get_model("contenttypes", "ContentType").objects
        content_types.filter(app_label=old, model__in=self.names).update(app_label=new)
