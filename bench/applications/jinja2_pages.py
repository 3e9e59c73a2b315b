"""Compile and render Jinja templates with inheritance, macros, filters and escaping."""

import hashlib

import jinja2

templates = {
    "base": "<title>{% block title %}Shop{% endblock %}</title><main>{% block body %}{% endblock %}</main>",
    "macros": """{% macro row(item, odd) %}<tr class="{{ 'odd' if odd else 'even' }}"><td>{{ item.name | title }}
        <td>{{ '%.2f' | format(item.price) }}<td>{{ item.tags | sort | join(', ') | truncate(20) }}{% endmacro %}""",
}
for n in range(40):
    templates[f"page{n}"] = """{% extends "base" %}{% import "macros" as m %}
        {% block title %}{{ super() }}: page PAGE{% endblock %}
        {% block body %}{% for shelf, items in stock | groupby("shelf") %}<h2>{{ shelf }}</h2>
        {% for item in items if item.price > PAGE %}{{ m.row(item, loop.index is odd) }}{% else %}Empty{% endfor %}
        <p>{{ items | sum(attribute="price") | round(1) }}{% endfor %}{% endblock %}""".replace("PAGE", str(n))

stock = [{"name": f"item <{n}> & co", "price": n * 0.75, "shelf": n % 7, "tags": {f"t{n % k}" for k in (3, 5, 11)}} for n in range(250)]
environment = jinja2.Environment(loader=jinja2.DictLoader(templates), autoescape=True)
pages = [environment.get_template(f"page{n}").render(stock=stock) for n in range(40)]
print(pages[-1][:400], hashlib.sha256("".join(pages).encode()).hexdigest())
try:
    environment.from_string("{% for x in %}")
except jinja2.TemplateSyntaxError as error:
    print(error)
