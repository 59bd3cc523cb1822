"""What a later OpenAPI document takes away from the clients of an earlier one."""

from operator import gt, lt

ANYTHING = {}
TIGHTER = dict.fromkeys(("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"), gt)
TIGHTER |= dict.fromkeys(("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"), lt)


def breaks(old, new):
    return list(_Comparison(old, new).routes())


def _under(name, faults):
    return [f"{name} > {fault}" for fault in faults]


def _joined(first, second):
    both = first | second
    both["properties"] = first.get("properties", {}) | second.get("properties", {})
    both["required"] = [*first.get("required", ()), *second.get("required", ())]
    return both


def _forms(schema, document):
    """The alternatives of a schema, each with one type at most, and no reference or union left."""
    own = {key: value for key, value in schema.items() if key not in ("$ref", "allOf", "anyOf", "oneOf")}
    if "const" in own:
        own["enum"] = [own["const"]]
    forms = [own | {"type": name} for name in own["type"]] if isinstance(own.get("type"), list) else [own]
    choices = [[part] for part in schema.get("allOf", ())] + [
        schema[key] for key in ("anyOf", "oneOf") if key in schema
    ]
    if "$ref" in schema:
        choices.append([document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]])
    for choice in choices:
        forms = [_joined(form, more) for form in forms for part in choice for more in _forms(part, document)]
    return [one for form in forms for one in _by_tag(form)]


def _by_tag(form):
    """An effect that takes several `do` is one alternative for each, since a later document may list them apart."""
    fields = form.get("properties", {})
    tags = fields.get("do", {}).get("enum", ())
    if len(tags) < 2:
        return [form]
    return [form | {"properties": fields | {"do": fields["do"] | {"enum": [tag]}}} for tag in tags]


def _holds(wide, narrow):
    return wide.get("type") in (None, narrow.get("type")) or (wide["type"], narrow.get("type")) == ("number", "integer")


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new, self._compared, self._alive = old, new, {}, []

    def routes(self):
        for path, methods in self.old["paths"].items():
            for method, operation in methods.items():
                later = self.new["paths"].get(path, {}).get(method)
                yield from _under(
                    f"{method.upper()} {path}", self._operation(operation, later) if later else ["removed"]
                )

    def _operation(self, old, new):
        yield from _under("parameters", self._fields(_parameters(old), _parameters(new), is_sent=True))
        body, later_body = old.get("requestBody", {}), new.get("requestBody", {})
        if later_body.get("required") and not body.get("required"):
            yield "request > now required"
        yield from _under("request", self._content(body, later_body, is_sent=True))
        for status, answer in old["responses"].items():
            later = new["responses"].get(status)
            yield from _under(status, ["removed"] if later is None else self._content(answer, later, is_sent=False))

    def _content(self, old, new, is_sent):
        for media, content in old.get("content", {}).items():
            if (later := new.get("content", {}).get(media)) is None:
                yield f"{media} > removed"
            else:
                yield from self._schema(content.get("schema", ANYTHING), later.get("schema", ANYTHING), is_sent)

    def _schema(self, old, new, is_sent):
        key = (id(old), id(new), is_sent)
        self._alive += (old, new)  # an `id` is unique only while its object lives
        if key not in self._compared:
            self._compared[key] = []  # meanwhile, for a schema that holds itself
            self._compared[key] = list(self._union(_forms(old, self.old), _forms(new, self.new), is_sent))
        return self._compared[key]

    def _union(self, olds, news, is_sent):
        for old in olds:
            if not (heirs := [new for new in news if _holds(new, old)]):
                yield f"no longer {old.get('type', 'of any type')}"
            elif "enum" in old:
                for value in old["enum"]:
                    if not any(value in new.get("enum", [value]) for new in heirs):
                        yield f"value {value!r} removed"
            else:
                yield from min((list(self._form(old, new, is_sent)) for new in heirs), key=len)
        if not is_sent:  # a client is not ready for a null where it always had a number
            yield from (
                f"may now be {new.get('type', 'anything')}" for new in news if not any(_holds(o, new) for o in olds)
            )

    def _form(self, old, new, is_sent):
        if is_sent:
            for limit, is_tighter in TIGHTER.items():
                if limit in new and (limit not in old or is_tighter(new[limit], old[limit])):
                    yield f"{limit} tightened"
            yield from (f"{key} tightened" for key in ("enum", "pattern") if new.get(key) not in (None, old.get(key)))
            if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
                yield "other fields refused"
        yield from self._fields(old, new, is_sent)
        for key in ("items", "additionalProperties", "propertyNames"):
            before, after = old.get(key, ANYTHING), new.get(key, ANYTHING)
            if (key in old or key in new) and isinstance(before, dict) and isinstance(after, dict):
                yield from _under(key, self._schema(before, after, is_sent))
        later = new.get("prefixItems", [])
        for place, item in enumerate(old.get("prefixItems", ())):
            yield from _under(place, self._schema(item, later[place], is_sent) if place < len(later) else ["removed"])

    def _fields(self, old, new, is_sent):
        later = new.get("properties", {})
        for name, field in old.get("properties", {}).items():
            yield from _under(name, self._schema(field, later[name], is_sent) if name in later else ["removed"])
        needed, now_needed = set(old.get("required", ())), set(new.get("required", ()))
        if is_sent:
            yield from (f"{name} > now required" for name in sorted(now_needed - needed))
        else:
            yield from (f"{name} > may now be absent" for name in sorted((needed - now_needed) & later.keys()))


def _parameters(operation):
    """As the fields of an object."""
    named = {f"{each['name']} in {each['in']}": each for each in operation.get("parameters", ())}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }
