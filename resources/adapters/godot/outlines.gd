## Turns Godot's shapes into the polygons and polylines of Tilestep's `collision_shapes`.
extends RefCounted

## The most by which a polygon may fall short of the curve that it stands for, in pixels.
const MOST_SAG: float = 0.2
## How far a world boundary is taken to reach.
const FAR: float = 20000.0


class Outline:
	extends RefCounted

	var points: PackedVector2Array
	var is_one_way: bool

	func _init(corners: PackedVector2Array, one_way: bool) -> void:
		points = corners
		is_one_way = one_way

	## Empty if Tilestep has no such shape: its one-way shapes stop only what comes from above.
	func to_json(placed: Transform2D, label: String = "") -> String:
		if is_one_way and placed.y.normalized().y < 0.99:
			return ""
		var pairs: String = str(placed * points).replace("(", "[").replace(")", "]")
		var role: String = ',"role":"one_way"' if is_one_way else ""
		var named: String = "" if label.is_empty() else ',"name":' + JSON.stringify(label)
		return str('{"polyline":' if points.size() == 2 else '{"polygon":', pairs, role, named, "}")


## None for a ray, which stops nothing.
static func of_shape(shape: Shape2D) -> Array[PackedVector2Array]:
	if shape is RectangleShape2D:
		return [corners_of(shape.get_rect())]
	if shape is CircleShape2D or shape is CapsuleShape2D:
		return [_rounded(shape.get_rect().size / 2)]
	if shape is ConvexPolygonShape2D:
		var points: PackedVector2Array = (shape as ConvexPolygonShape2D).points
		if points.size() >= 3:
			return [points]
	if shape is SegmentShape2D:
		return _segments([(shape as SegmentShape2D).a, (shape as SegmentShape2D).b])
	if shape is ConcavePolygonShape2D:
		return _segments((shape as ConcavePolygonShape2D).segments)
	if shape is WorldBoundaryShape2D:
		var plane: WorldBoundaryShape2D = shape as WorldBoundaryShape2D
		var normal: Vector2 = plane.normal.normalized()
		var placed: Transform2D = Transform2D(normal.orthogonal(), -normal, normal * plane.distance)
		return [placed * corners_of(Rect2(-FAR, 0, 2 * FAR, FAR))]
	return []


static func corners_of(rect: Rect2) -> PackedVector2Array:
	return [rect.position, Vector2(rect.end.x, rect.position.y), rect.end, Vector2(rect.position.x, rect.end.y)]


static func bounds_of(points: PackedVector2Array) -> Rect2:
	var bounds: Rect2 = Rect2(points[0], Vector2.ZERO)
	for point: Vector2 in points:
		bounds = bounds.expand(point)
	return bounds


## Whether a polygon is the rectangle around it.
static func is_box(points: PackedVector2Array) -> bool:
	var twice_the_area: float = 0.0
	for index: int in points.size():
		twice_the_area += (points[index - 1] - points[0]).cross(points[index] - points[0])
	return absf(twice_the_area) / 2 > 0.9999 * bounds_of(points).get_area()


## A large box inside a convex polygon, with the proportions of the one around it.
static func box_inside(points: PackedVector2Array) -> Rect2:
	var middle: Vector2 = Vector2.ZERO
	for point: Vector2 in points:
		middle += point / points.size()
	var half: Vector2 = bounds_of(points).size / 2
	var share: float = 1.0
	for index: int in points.size():
		var normal: Vector2 = (points[index] - points[index - 1]).orthogonal()
		if normal != Vector2.ZERO:
			share = minf(share, absf(normal.dot(points[index] - middle)) / normal.abs().dot(half))
	return Rect2(middle - half * share, 2 * half * share)


static func _segments(ends: PackedVector2Array) -> Array[PackedVector2Array]:
	var segments: Array[PackedVector2Array] = []
	for index: int in range(1, ends.size(), 2):
		if ends[index - 1] != ends[index]:
			segments.append(ends.slice(index - 1, index + 1))
	return segments


## An upright capsule, or a circle. The polygon lies inside it, so it never shows an overlap that is not there.
static func _rounded(half: Vector2) -> PackedVector2Array:
	var radius: float = maxf(half.x, 0.01)
	var steps: int = 2 * clampi(ceili(PI / 4 / acos(maxf(1 - MOST_SAG / radius, 0))), 2, 32)
	var points: Array[Vector2] = []
	for side: float in [1.0, -1.0]:
		for step: int in steps + (1 if half.y > radius else 0):
			points.append(side * (Vector2(0, half.y - radius) + radius * Vector2.from_angle(PI * step / steps)))
	return PackedVector2Array(points)
