"""What of a scene is drawn as scenery."""

from vtt.model import Scene, Span


def land_of(scene: Scene) -> tuple[object, ...]:
    """All of a scene that scenery depends on. Comparing two is quick while they share their tables."""
    drawn = (scene.backdrop, scene.walls, scene.doors, scene.span_metres, scene.open_sky)
    return (scene.id, scene.spans, scene.links, scene.features, scene.bodies, scene.markings, *drawn)


def ground_of(scene: Scene) -> list[Span]:
    """The spans that are drawn."""
    return [span for span in scene.spans.values() if not span.sky and len(set(span.outline)) > 2]


def kind_of(scene: Scene, span: Span) -> str:
    """'island', 'skyreme' or 'balloon'."""
    body = scene.bodies.get(span.body or "")
    return body.kind if body else "island"
