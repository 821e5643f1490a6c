// Every public name of this release, used as a game could use it. It is compiled, and never linked.

#include <tilestep/analysis/comparison.h>
#include <tilestep/analysis/detector.h>
#include <tilestep/analysis/explanation.h>
#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/keep_going.h>
#include <tilestep/analysis/level_check.h>
#include <tilestep/analysis/reach.h>
#include <tilestep/geometry/box.h>
#include <tilestep/geometry/contacts.h>
#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/mask.h>
#include <tilestep/geometry/polygon.h>
#include <tilestep/geometry/result.h>
#include <tilestep/geometry/silhouette.h>
#include <tilestep/geometry/vec2.h>
#include <tilestep/io/level_json.h>
#include <tilestep/io/query.h>
#include <tilestep/io/replay_json.h>
#include <tilestep/resolve/grid.h>
#include <tilestep/resolve/move.h>
#include <tilestep/resolve/pixel.h>
#include <tilestep/resolve/probe.h>
#include <tilestep/resolve/resolver.h>
#include <tilestep/resolve/smooth.h>
#include <tilestep/resolve/span.h>
#include <tilestep/resolve/substep.h>
#include <tilestep/sim/broad_phase.h>
#include <tilestep/sim/controller.h>
#include <tilestep/sim/frame_report.h>
#include <tilestep/sim/input.h>
#include <tilestep/sim/replay.h>
#include <tilestep/sim/rules.h>
#include <tilestep/sim/run.h>
#include <tilestep/sim/simulation.h>
#include <tilestep/sim/state.h>
#include <tilestep/trace/sentences.h>
#include <tilestep/trace/trace.h>
#include <tilestep/world/art.h>
#include <tilestep/world/cell.h>
#include <tilestep/world/entity.h>
#include <tilestep/world/grid.h>
#include <tilestep/world/level.h>
#include <tilestep/world/setting.h>
#include <tilestep/world/shared.h>
#include <tilestep/world/tile.h>
#include <tilestep/world/tile_map.h>
#include <tilestep/world/value.h>
#include <tilestep/tilestep.h>

using namespace tilestep;

template <typename T>
T a();

template <typename T>
void gives(std::type_identity_t<T>);

void useEverything()
{    a<KeepGoing*>();
    gives<Axis>(Axis::X);
    gives<Axis>(Axis::Y);
    gives<Axis>(kAxes.front());
    gives<Axis>(across(a<Axis>()));

    a<Vec2*>();
    gives<const double&>(a<Vec2&>().x);
    gives<const double&>(a<Vec2&>().y);
    gives<Vec2>(Vec2::along(a<Axis>(), a<double>()));
    gives<double>(a<const Vec2&>().length());
    gives<Vec2>(Vec2{a<double>(), a<double>()});
    gives<int>(floorToInt(a<double>()));
    gives<int>(ceilToInt(a<double>()));

    a<Pixel*>();
    gives<const int&>(a<Pixel&>().x);
    gives<const int&>(a<Pixel&>().y);
    gives<Pixel>(Pixel::containing(a<Vec2>()));
    gives<Vec2>(a<const Pixel&>().corner());
    gives<Pixel>(Pixel{a<int>(), a<int>()});
    gives<Side>(Side::Left);
    gives<Side>(Side::Right);
    gives<Side>(Side::Up);
    gives<Side>(Side::Down);
    gives<Side>(kSides.front());
    gives<const std::array<std::string_view, 4>>(kSideNames);
    gives<std::string_view>(nameOf(a<Side>()));
    gives<Axis>(axisOf(a<Side>()));
    gives<int>(signOf(a<Side>()));
    gives<Side>(leadingSide(a<Axis>(), a<double>()));
    gives<Side>(opposite(a<Side>()));

    a<Contacts*>();
    gives<Contacts>(Contacts());
    gives<Contacts>(Contacts(a<std::initializer_list<Side>>()));
    gives<Contacts>(Contacts::all());
    gives<bool>(a<const Contacts&>().has(a<Side>()));
    gives<bool>(a<const Contacts&>().hasAlong(a<Axis>()));
    gives<bool>(a<const Contacts&>().empty());
    gives<std::uint8_t>(a<const Contacts&>().bits());
    a<Contacts&>().set(a<Side>(), a<bool>());
    a<Contacts&>().set(a<Side>());
    a<Contacts&>().add(a<Contacts>());

    a<Box*>();
    gives<const double&>(a<Box&>().x);
    gives<const double&>(a<Box&>().y);
    gives<const double&>(a<Box&>().w);
    gives<const double&>(a<Box&>().h);
    gives<Box>(Box::between(a<Vec2>(), a<Vec2>()));
    gives<double>(a<const Box&>().right());
    gives<double>(a<const Box&>().bottom());
    gives<Vec2>(a<const Box&>().position());
    gives<Vec2>(a<const Box&>().size());
    gives<Vec2>(a<const Box&>().centre());
    gives<bool>(a<const Box&>().empty());
    gives<double>(a<const Box&>().low(a<Axis>()));
    gives<double>(a<const Box&>().high(a<Axis>()));
    gives<double>(a<const Box&>().edge(a<Side>()));
    gives<Box>(a<const Box&>().at(a<Vec2>()));
    gives<Box>(a<const Box&>().at(a<Axis>(), a<double>()));
    gives<Box>(a<const Box&>().moved(a<Vec2>()));
    gives<Box>(a<const Box&>().moved(a<Axis>(), a<double>()));
    gives<Box>(a<const Box&>().grown(a<double>()));
    gives<Box>(a<const Box&>().swept(a<Vec2>()));
    gives<bool>(a<const Box&>().contains(a<Vec2>()));
    gives<Box>(Box{a<double>(), a<double>(), a<double>(), a<double>()});
    gives<bool>(overlaps(a<const Box&>(), a<const Box&>()));
    gives<Box>(intersection(a<const Box&>(), a<const Box&>()));
    gives<Box>(hull(a<const Box&>(), a<const Box&>()));

    a<Segment*>();
    gives<const Vec2&>(a<Segment&>().from);
    gives<const Vec2&>(a<Segment&>().to);
    gives<Segment>(Segment{a<Vec2>(), a<Vec2>()});
    a<TileId*>();
    gives<const TileId>(kOutside);

    a<Cell*>();
    gives<const int&>(a<Cell&>().col);
    gives<const int&>(a<Cell&>().row);
    gives<Cell>(Cell{a<int>(), a<int>()});

    a<CellRange*>();
    gives<const Cell&>(a<CellRange&>().first);
    gives<const Cell&>(a<CellRange&>().last);
    gives<CellRange>(CellRange::spanning(a<Cell>(), a<Cell>()));
    gives<int>(a<const CellRange&>().cols());
    gives<int>(a<const CellRange&>().rows());
    gives<bool>(a<const CellRange&>().empty());
    gives<bool>(a<const CellRange&>().contains(a<Cell>()));
    gives<CellRange>(a<const CellRange&>().clippedTo(a<const CellRange&>()));
    gives<CellRange>(a<const CellRange&>().grown(a<int>()));

    a<CellRange::Iterator*>();
    gives<const Cell&>(a<CellRange::Iterator&>().cell);
    gives<const int&>(a<CellRange::Iterator&>().firstCol);
    gives<const int&>(a<CellRange::Iterator&>().lastCol);
    gives<CellRange::Iterator>(CellRange::Iterator{a<Cell>(), a<int>(), a<int>()});
    gives<CellRange::Iterator>(a<const CellRange&>().begin());
    gives<CellRange::Iterator>(a<const CellRange&>().end());
    gives<CellRange>(CellRange{a<Cell>(), a<Cell>()});

    a<ObstacleIndex*>();
    gives<const int&>(a<ObstacleIndex&>().index);
    gives<ObstacleIndex>(ObstacleIndex{a<int>()});
    a<Subject*>();
    gives<Verdict>(Verdict::Empty);
    gives<Verdict>(Verdict::Blocked);
    gives<Verdict>(Verdict::BlockedBehind);
    gives<Verdict>(Verdict::Overlapped);
    gives<Verdict>(Verdict::PixelsBlocked);
    gives<Verdict>(Verdict::PixelsSupported);
    gives<Verdict>(Verdict::Supported);
    gives<Verdict>(Verdict::Lifted);
    gives<Verdict>(Verdict::Lowered);
    gives<Verdict>(Verdict::LeftGround);
    gives<Verdict>(Verdict::SteppedUp);
    gives<Verdict>(Verdict::TooTall);
    gives<Verdict>(Verdict::Wedged);
    gives<Verdict>(Verdict::OneWayFromBelow);
    gives<Verdict>(Verdict::OneWayNotFalling);
    gives<Verdict>(Verdict::DroppedThrough);
    gives<Verdict>(Verdict::LedgePassed);
    gives<Verdict>(Verdict::OtherGroup);
    gives<Verdict>(Verdict::ShapeIgnored);
    gives<Verdict>(Verdict::SampleSolid);
    gives<Verdict>(Verdict::SampleEmpty);
    gives<Verdict>(Verdict::WithinTolerance);
    gives<Verdict>(Verdict::BetweenSamples);
    gives<Verdict>(Verdict::LeaptOver);
    gives<Verdict>(Verdict::SunkInto);

    a<Test*>();
    gives<const Verdict&>(a<Test&>().verdict);
    gives<const Subject&>(a<Test&>().subject);
    gives<const Box&>(a<Test&>().area);
    gives<const Side&>(a<Test&>().side);
    gives<const double&>(a<Test&>().amount);
    gives<const std::optional<Vec2>&>(a<Test&>().point);
    gives<const std::optional<Segment>&>(a<Test&>().surface);
    gives<const std::string&>(a<Test&>().text);
    gives<Test>(Test{a<Verdict>(), a<Subject>(), a<Box>(), a<Side>(), a<double>(), a<std::optional<Vec2>>(), a<std::optional<Segment>>(), a<std::string>()});

    a<Stage*>();
    gives<Stage::Kind>(Stage::Kind::Shorten);
    gives<Stage::Kind>(Stage::Kind::PushOut);
    gives<Stage::Kind>(Stage::Kind::Stuck);
    gives<Stage::Kind>(Stage::Kind::Cap);
    gives<Stage::Kind>(Stage::Kind::Sweep);
    gives<Stage::Kind>(Stage::Kind::Leap);
    gives<Stage::Kind>(Stage::Kind::Sample);
    gives<Stage::Kind>(Stage::Kind::Correct);
    gives<Stage::Kind>(Stage::Kind::Trial);
    gives<Stage::Kind>(Stage::Kind::Ground);
    gives<Stage::Kind>(Stage::Kind::Unseen);
    gives<Stage::Kind>(Stage::Kind::Remark);
    gives<const Stage::Kind&>(a<Stage&>().kind);
    gives<const std::int64_t&>(a<Stage&>().substep);
    gives<const std::int64_t&>(a<Stage&>().substeps);
    gives<const std::int64_t&>(a<Stage&>().merged);
    gives<const Side&>(a<Stage&>().side);
    gives<const double&>(a<Stage&>().wanted);
    gives<const double&>(a<Stage&>().margin);
    gives<const Box&>(a<Stage&>().from);
    gives<const Box&>(a<Stage&>().to);
    gives<const bool&>(a<Stage&>().contact);
    gives<const std::vector<Test>&>(a<Stage&>().tests);
    gives<const std::string&>(a<Stage&>().text);
    gives<Axis>(a<const Stage&>().axis());
    gives<double>(a<const Stage&>().moved());
    gives<Stage>(Stage{a<Stage::Kind>(), a<std::int64_t>(), a<std::int64_t>(), a<std::int64_t>(), a<Side>(), a<double>(), a<double>(), a<Box>(), a<Box>(), a<bool>(), a<std::vector<Test>>(), a<std::string>()});
    a<Trace*>();

    a<Tracer*>();
    gives<Tracer>(Tracer());
    gives<Tracer>(Tracer(a<Trace&>()));
    a<const Tracer&>().end(a<const Box&>(), a<bool>());
    a<const Tracer&>().end(a<const Box&>());
    gives<bool>(isContact(a<Verdict>()));
    gives<bool>(isMiss(a<Verdict>()));

    a<Error*>();
    gives<const std::string&>(a<Error&>().file);
    gives<const std::string&>(a<Error&>().place);
    gives<const std::string&>(a<Error&>().cause);
    gives<std::string>(a<const Error&>().message());
    gives<Error>(Error{a<std::string>(), a<std::string>(), a<std::string>()});
    a<Result<int>*>();

    a<Mask*>();
    gives<Mask>(Mask());
    gives<Mask>(Mask(a<int>(), a<int>(), a<const std::function<bool (int, int)>&>()));
    gives<Result<Mask>>(Mask::fromRows(a<std::span<const std::string>>()));
    gives<Result<Mask>>(Mask::fromBitmap(a<std::span<const std::uint8_t>>(), a<int>()));
    gives<Result<Mask>>(Mask::fromAlpha(a<std::span<const std::uint8_t>>(), a<int>(), a<std::uint8_t>()));
    gives<Result<Mask>>(Mask::fromAlpha(a<std::span<const std::uint8_t>>(), a<int>()));
    gives<int>(a<const Mask&>().width());
    gives<int>(a<const Mask&>().height());
    gives<bool>(a<const Mask&>().at(a<int>(), a<int>()));
    gives<int>(a<const Mask&>().count());
    gives<int>(a<const Mask&>().countIn(a<const Box&>()));
    gives<Box>(a<const Mask&>().opaqueBounds());
    gives<std::vector<std::string>>(a<const Mask&>().toRows());
    gives<int>(countOutside(a<const Mask&>(), a<Pixel>(), a<const std::function<bool (Vec2)>&>()));

    a<Silhouette*>();
    gives<Silhouette>(Silhouette(a<const Box&>(), a<const Mask*>()));
    gives<Silhouette>(Silhouette(a<const Mask&>(), a<Pixel>()));
    gives<const Box&>(a<const Silhouette&>().bounds());
    gives<bool>(a<const Silhouette&>().covers(a<Pixel>()));
    gives<std::int64_t>(a<const Silhouette&>().count());
    gives<std::int64_t>(a<const Silhouette&>().countIn(a<const Box&>()));
    gives<std::int64_t>(a<const Silhouette&>().countOn(a<const Silhouette&>()));
    a<Shared<int>*>();

    a<Grid*>();
    gives<const unsigned int>(Grid::kChunkSide);
    gives<Grid>(Grid());
    gives<Grid>(Grid(a<int>(), a<int>()));
    gives<int>(a<const Grid&>().cols());
    gives<int>(a<const Grid&>().rows());
    gives<int>(a<const Grid&>().rowLength(a<int>()));
    gives<CellRange>(a<const Grid&>().range());
    gives<bool>(a<const Grid&>().contains(a<Cell>()));
    gives<std::int32_t>(a<const Grid&>().at(a<Cell>(), a<std::int32_t>()));
    gives<std::int32_t>(a<const Grid&>().at(a<Cell>()));
    a<Grid&>().set(a<Cell>(), a<std::int32_t>(), a<std::int32_t>());
    a<Grid&>().set(a<Cell>(), a<std::int32_t>());
    a<Grid&>().appendRow(a<std::span<const std::int32_t>>());
    a<const Grid&>().readRow(a<int>(), a<std::vector<std::int32_t>&>());
    gives<std::vector<CellRange>>(a<const Grid&>().chunksNotSharedWith(a<const Grid&>()));
    gives<std::int64_t>(a<const Grid&>().filledCount());
    gives<std::vector<std::int32_t>>(a<const Grid&>().distinctValues(a<const CellRange&>()));
    gives<std::vector<std::int32_t>>(a<const Grid&>().distinctValues());
    a<Array*>();

    a<Object*>();
    a<Object::Member*>();
    gives<Object>(Object());
    gives<Object>(Object(a<std::initializer_list<Object::Member>>()));
    gives<const Value*>(a<const Object&>().find(a<std::string_view>()));
    a<Object&>().set(a<std::string_view>(), a<Value>());
    a<Object&>().erase(a<std::string_view>());
    a<Object&>().append(a<std::string>(), a<Value>());
    gives<bool>(a<const Object&>().empty());
    gives<std::vector<Object::Member>::const_iterator>(a<const Object&>().begin());
    gives<std::vector<Object::Member>::const_iterator>(a<const Object&>().end());

    a<Number*>();
    gives<const double&>(a<Number&>().value);
    gives<const std::string&>(a<Number&>().spelling);
    gives<Number>(Number{a<double>(), a<std::string>()});

    a<Value*>();
    gives<Value>(Value());
    gives<Value>(Value(a<bool>()));
    gives<Value>(Value(a<Number>()));
    gives<Value>(Value(a<std::string>()));
    gives<Value>(Value(a<std::string_view>()));
    gives<Value>(Value(a<const char*>()));
    gives<Value>(Value(a<Vec2>()));
    gives<Value>(Value(a<Array>()));
    gives<Value>(Value(a<Object>()));
    gives<Value>(Value(a<Grid>()));
    gives<bool>(a<const Value&>().isNull());
    gives<std::optional<Vec2>>(a<const Value&>().asPoint());
    gives<std::string>(a<const Value&>().summary());

    a<Shape*>();
    gives<Shape::Type>(Shape::Type::None);
    gives<Shape::Type>(Shape::Type::Slope);
    gives<Shape::Type>(Shape::Type::OneWay);
    gives<Shape::Type>(Shape::Type::Ladder);
    gives<Shape::Type>(Shape::Type::Ledge);
    gives<Shape::Type>(Shape::Type::Mask);
    gives<const std::array<std::string_view, 6>>(Shape::kTypeNames);
    gives<const Shape::Type&>(a<Shape&>().type);
    gives<const double&>(a<Shape&>().left);
    gives<const double&>(a<Shape&>().right);
    gives<const bool&>(a<Shape&>().ceiling);
    gives<const Side&>(a<Shape&>().direction);
    gives<const Mask&>(a<Shape&>().mask);
    gives<const Object&>(a<Shape&>().unknown);
    gives<Shape>(Shape::slope(a<double>(), a<double>(), a<bool>()));
    gives<Shape>(Shape::slope(a<double>(), a<double>()));
    gives<Shape>(Shape{a<Shape::Type>(), a<double>(), a<double>(), a<bool>(), a<Side>(), a<Mask>(), a<Object>()});

    a<TurnedFrom*>();
    gives<const TileId&>(a<TurnedFrom&>().id);
    gives<const std::uint32_t&>(a<TurnedFrom&>().flips);
    gives<TurnedFrom>(TurnedFrom{a<TileId>(), a<std::uint32_t>()});

    a<Tile*>();
    gives<const std::string&>(a<Tile&>().name);
    gives<const std::string&>(a<Tile&>().color);
    gives<const std::string&>(a<Tile&>().sound);
    gives<const Shape&>(a<Tile&>().shape);
    gives<const bool&>(a<Tile&>().deadly);
    gives<const bool&>(a<Tile&>().climbable);
    gives<const double&>(a<Tile&>().friction);
    gives<const Vec2&>(a<Tile&>().conveyor);
    gives<const std::optional<std::vector<std::string>>&>(a<Tile&>().blocks);
    gives<const std::optional<TurnedFrom>&>(a<Tile&>().turnedFrom);
    gives<const Object&>(a<Tile&>().properties);
    gives<const Object&>(a<Tile&>().unknown);
    gives<bool>(a<const Tile&>().blocksGroup(a<std::string_view>()));
    gives<Tile>(Tile{a<std::string>(), a<std::string>(), a<std::string>(), a<Shape>(), a<bool>(), a<bool>(), a<double>(), a<Vec2>(), a<std::optional<std::vector<std::string>>>(), a<std::optional<TurnedFrom>>(), a<Object>(), a<Object>()});

    a<TileMap*>();
    gives<TileMap>(TileMap());
    gives<TileMap>(TileMap(a<Grid>(), a<int>(), a<int>(), a<std::set<TileId>>(), a<std::map<TileId, Tile>>()));
    gives<TileMap>(TileMap(a<Grid>(), a<int>(), a<int>()));
    gives<int>(a<const TileMap&>().cols());
    gives<int>(a<const TileMap&>().rows());
    gives<CellRange>(a<const TileMap&>().range());
    gives<int>(a<const TileMap&>().tileWidth());
    gives<int>(a<const TileMap&>().tileHeight());
    gives<Vec2>(a<const TileMap&>().tileSize());
    a<TileMap&>().setTileSize(a<int>(), a<int>());
    gives<Box>(a<const TileMap&>().bounds());
    gives<Box>(a<const TileMap&>().boundsOf(a<Cell>()));
    gives<Cell>(a<const TileMap&>().cellAt(a<Vec2>()));
    gives<CellRange>(a<const TileMap&>().cellsUnder(a<const Box&>()));
    gives<const Grid&>(a<const TileMap&>().grid());
    a<TileMap&>().setGrid(a<Grid>());
    gives<TileId>(a<const TileMap&>().at(a<Cell>()));
    a<TileMap&>().set(a<Cell>(), a<TileId>());
    gives<const std::set<TileId>&>(a<const TileMap&>().solidIds());
    a<TileMap&>().setSolidIds(a<std::set<TileId>>());
    a<TileMap&>().setSolid(a<TileId>(), a<bool>());
    gives<const std::map<TileId, Tile>&>(a<const TileMap&>().tiles());
    a<TileMap&>().setTile(a<TileId>(), a<Tile>());
    a<TileMap&>().removeTile(a<TileId>());
    gives<const Tile*>(a<const TileMap&>().tile(a<TileId>()));
    gives<const Tile*>(a<const TileMap&>().tileAt(a<Cell>()));
    gives<bool>(a<const TileMap&>().isSolid(a<Cell>()));
    gives<bool>(a<const TileMap&>().isSolidAt(a<Vec2>()));
    gives<bool>(a<const TileMap&>().isSolidFor(a<Cell>(), a<std::string_view>()));
    gives<bool>(a<const TileMap&>().isSpecial(a<Cell>()));
    gives<Contacts>(a<const TileMap&>().pits());
    a<TileMap&>().setPits(a<Contacts>());
    gives<std::int64_t>(countOnSolid(a<const TileMap&>(), a<const Silhouette&>()));

    a<ResolverOptions*>();
    gives<const bool&>(a<ResolverOptions&>().grounded);
    gives<const bool&>(a<ResolverOptions&>().dropThrough);
    gives<const double&>(a<ResolverOptions&>().stepUp);
    gives<const bool&>(a<ResolverOptions&>().holdFlush);
    gives<const double&>(a<ResolverOptions&>().tolerance);
    gives<const double&>(a<ResolverOptions&>().approximation);
    gives<const bool&>(a<ResolverOptions&>().outsideSolid);
    gives<const bool&>(a<ResolverOptions&>().staleRect);
    gives<ResolverOptions>(ResolverOptions{a<bool>(), a<bool>(), a<double>(), a<bool>(), a<double>(), a<double>(), a<bool>(), a<bool>()});

    a<Move*>();
    gives<const Box&>(a<Move&>().box);
    gives<const Vec2&>(a<Move&>().delta);
    gives<const ResolverOptions&>(a<Move&>().options);
    gives<const Mask*>(a<Move&>().mask);
    gives<const std::span<const Box>&>(a<Move&>().obstacles);
    gives<const std::string_view&>(a<Move&>().group);
    gives<Move>(Move{a<Box>(), a<Vec2>(), a<ResolverOptions>(), a<const Mask*>(), a<std::span<const Box>>(), a<std::string_view>()});

    a<Resolution*>();
    gives<const Box&>(a<Resolution&>().box);
    gives<const Contacts&>(a<Resolution&>().contacts);
    gives<const std::int64_t&>(a<Resolution&>().groundPixels);
    gives<const std::int64_t&>(a<Resolution&>().wallPixels);
    gives<const double&>(a<Resolution&>().grip);
    gives<Resolution>(Resolution{a<Box>(), a<Contacts>(), a<std::int64_t>(), a<std::int64_t>(), a<double>()});

    a<Event*>();
    gives<Event::Kind>(Event::Kind::ContactBegan);
    gives<Event::Kind>(Event::Kind::ContactEnded);
    gives<Event::Kind>(Event::Kind::Hit);
    gives<Event::Kind>(Event::Kind::EnteredTile);
    gives<Event::Kind>(Event::Kind::LeftBoundary);
    gives<Event::Kind>(Event::Kind::Crushed);
    gives<Event::Kind>(Event::Kind::Died);
    gives<const std::array<std::string_view, 7>>(Event::kKindNames);
    gives<Event::Cause>(Event::Cause::Tile);
    gives<Event::Cause>(Event::Cause::Entity);
    gives<Event::Cause>(Event::Cause::Boundary);
    gives<Event::Cause>(Event::Cause::Pit);
    gives<Event::Cause>(Event::Cause::Crushed);
    gives<const std::array<std::string_view, 5>>(Event::kCauseNames);
    gives<const Event::Kind&>(a<Event&>().kind);
    gives<const int&>(a<Event&>().entity);
    gives<const int&>(a<Event&>().other);
    gives<const Side&>(a<Event&>().side);
    gives<const Cell&>(a<Event&>().cell);
    gives<const std::int64_t&>(a<Event&>().pixels);
    gives<const double&>(a<Event&>().damage);
    gives<const bool&>(a<Event&>().began);
    gives<const Event::Cause&>(a<Event&>().cause);
    gives<Event>(Event{a<Event::Kind>(), a<int>(), a<int>(), a<Side>(), a<Cell>(), a<std::int64_t>(), a<double>(), a<bool>(), a<Event::Cause>()});

    a<TracedMove*>();
    gives<TracedMove::Purpose>(TracedMove::Purpose::Own);
    gives<TracedMove::Purpose>(TracedMove::Purpose::Carried);
    gives<TracedMove::Purpose>(TracedMove::Purpose::Pushed);
    gives<const TracedMove::Purpose&>(a<TracedMove&>().purpose);
    gives<const int&>(a<TracedMove&>().platform);
    gives<const Box&>(a<TracedMove&>().from);
    gives<const Vec2&>(a<TracedMove&>().delta);
    gives<const Resolution&>(a<TracedMove&>().resolution);
    gives<const std::vector<int>&>(a<TracedMove&>().obstacles);
    gives<const Trace&>(a<TracedMove&>().trace);
    gives<TracedMove>(TracedMove{a<TracedMove::Purpose>(), a<int>(), a<Box>(), a<Vec2>(), a<Resolution>(), a<std::vector<int>>(), a<Trace>()});

    a<Encounter*>();
    gives<const int&>(a<Encounter&>().other);
    gives<const Box&>(a<Encounter&>().box);
    gives<const Box&>(a<Encounter&>().otherBox);
    gives<const std::int64_t&>(a<Encounter&>().pixels);
    gives<const bool&>(a<Encounter&>().hit);
    gives<Encounter>(Encounter{a<int>(), a<Box>(), a<Box>(), a<std::int64_t>(), a<bool>()});

    a<EntityTrace*>();
    gives<const int&>(a<EntityTrace&>().entity);
    gives<const std::vector<std::string>&>(a<EntityTrace&>().notes);
    gives<const std::vector<TracedMove>&>(a<EntityTrace&>().moves);
    gives<const std::vector<Encounter>&>(a<EntityTrace&>().encounters);
    gives<EntityTrace>(EntityTrace{a<int>(), a<std::vector<std::string>>(), a<std::vector<TracedMove>>(), a<std::vector<Encounter>>()});

    a<FrameReport*>();
    gives<const std::vector<Event>&>(a<FrameReport&>().events);
    gives<const std::optional<EntityTrace>&>(a<FrameReport&>().trace);
    gives<std::function<void (int, const Move &, const Resolution &)>>(a<FrameReport&>().onMove);
    gives<FrameReport>(FrameReport{a<std::vector<Event>>(), a<std::optional<EntityTrace>>(), a<std::function<void (int, const Move &, const Resolution &)>>()});
    gives<const int>(limits::kCellsPerSide);
    gives<const int>(limits::kLayers);
    gives<const int>(limits::kPixelsPerSide);
    gives<const int>(limits::kEntities);
    gives<const int>(limits::kFrames);
    gives<const int>(limits::kNesting);
    gives<const std::size_t>(limits::kFileBytes);
    gives<const double>(limits::kCoordinate);
    gives<Vec2>(limits::clamped(a<Vec2>()));

    a<Setting*>();
    gives<Setting::Kind>(Setting::Kind::Number);
    gives<Setting::Kind>(Setting::Kind::Integer);
    gives<Setting::Kind>(Setting::Kind::Flag);
    gives<Setting::Kind>(Setting::Kind::Choice);
    gives<Setting::Kind>(Setting::Kind::Point);
    gives<Setting::Kind>(Setting::Kind::Points);
    gives<const std::string&>(a<Setting&>().name);
    gives<const Setting::Kind&>(a<Setting&>().kind);
    gives<const Value&>(a<Setting&>().fallback);
    gives<const std::string&>(a<Setting&>().help);
    gives<const double&>(a<Setting&>().minimum);
    gives<const double&>(a<Setting&>().maximum);
    gives<const std::optional<double>&>(a<Setting&>().whenTrue);
    gives<const std::vector<std::string>&>(a<Setting&>().choices);
    gives<Result<>>(a<const Setting&>().check(a<const Value&>()));
    gives<Setting>(Setting{a<std::string>(), a<Setting::Kind>(), a<Value>(), a<std::string>(), a<double>(), a<double>(), a<std::optional<double>>(), a<std::vector<std::string>>()});

    a<Settings*>();
    gives<Settings>(Settings(a<std::span<const Setting>>(), a<const Object&>()));
    gives<Result<>>(a<const Settings&>().check());
    gives<const Value&>(a<const Settings&>().value(a<std::string_view>()));
    gives<double>(a<const Settings&>().number(a<std::string_view>()));
    gives<bool>(a<const Settings&>().flag(a<std::string_view>()));
    gives<Vec2>(a<const Settings&>().point(a<std::string_view>()));
    gives<std::vector<Vec2>>(a<const Settings&>().points(a<std::string_view>()));

    a<Resolver*>();
    gives<Resolver::Grain>(Resolver::Grain::Continuous);
    gives<Resolver::Grain>(Resolver::Grain::Pixel);
    gives<Resolver::Grain>(Resolver::Grain::Cell);
    gives<const std::string&>(a<Resolver&>().name);
    gives<const std::string&>(a<Resolver&>().summary);
    gives<std::function<Resolution (const TileMap &, const Move &, Tracer)>>(a<Resolver&>().resolve);
    gives<const std::vector<Setting>&>(a<Resolver&>().options);
    gives<const Resolver::Grain&>(a<Resolver&>().grain);
    gives<const bool&>(a<Resolver&>().knowsShapes);
    gives<const double&>(a<Resolver&>().substepCap);
    gives<const bool&>(a<Resolver&>().tunnels);
    gives<Result<ResolverOptions>>(a<const Resolver&>().readOptions(a<const Object&>()));
    gives<Box>(a<const Resolver&>().footprint(a<const TileMap&>(), a<const Box&>(), a<const Mask*>()));
    gives<Box>(a<const Resolver&>().footprint(a<const TileMap&>(), a<const Box&>()));
    gives<Resolver>(Resolver{a<std::string>(), a<std::string>(), a<std::function<Resolution (const TileMap &, const Move &, Tracer)>>(), a<std::vector<Setting>>(), a<Resolver::Grain>(), a<bool>(), a<double>(), a<bool>()});
    gives<std::vector<Resolver>>(builtInResolvers());
    gives<Action>(Action::Left);
    gives<Action>(Action::Right);
    gives<Action>(Action::Up);
    gives<Action>(Action::Down);
    gives<Action>(Action::Jump);
    gives<Action>(Action::Dash);

    a<Input*>();
    gives<const int>(Input::kMostActions);
    gives<const std::uint32_t&>(a<Input&>().keys);
    gives<const std::optional<Vec2>&>(a<Input&>().axis);
    gives<Input>(Input::holding(a<std::initializer_list<Action>>()));
    gives<bool>(a<const Input&>().has(a<Action>()));
    a<Input&>().set(a<Action>(), a<bool>());
    a<Input&>().set(a<Action>());
    gives<Vec2>(a<const Input&>().direction());
    gives<Input>(Input{a<std::uint32_t>(), a<std::optional<Vec2>>()});

    a<InputTrack*>();

    a<InputTrack::Stretch*>();
    gives<const int&>(a<InputTrack::Stretch&>().begin);
    gives<const int&>(a<InputTrack::Stretch&>().end);
    gives<const Input&>(a<InputTrack::Stretch&>().input);
    gives<InputTrack::Stretch>(InputTrack::Stretch{a<int>(), a<int>(), a<Input>()});
    gives<int>(a<const InputTrack&>().size());
    gives<const std::vector<InputTrack::Stretch>&>(a<const InputTrack&>().stretches());
    gives<Input>(a<const InputTrack&>().at(a<int>()));
    a<InputTrack&>().append(a<const Input&>(), a<int>());
    a<InputTrack&>().append(a<const Input&>());
    gives<InputTrack>(a<const InputTrack&>().slice(a<int>(), a<int>()));
    gives<InputTrack>(a<const InputTrack&>().withAction(a<Action>(), a<bool>(), a<int>(), a<int>()));

    a<EntityState*>();
    gives<const std::size_t>(EntityState::kMemorySlots);
    gives<const Vec2&>(a<EntityState&>().position);
    gives<const Vec2&>(a<EntityState&>().velocity);
    gives<const Vec2&>(a<EntityState&>().drawOffset);
    gives<const double&>(a<EntityState&>().grip);
    gives<const std::int32_t&>(a<EntityState&>().groundPixels);
    gives<const std::int32_t&>(a<EntityState&>().wallPixels);
    gives<const Contacts&>(a<EntityState&>().contacts);
    gives<const bool&>(a<EntityState&>().facesLeft);
    gives<const bool&>(a<EntityState&>().alive);
    gives<const std::array<double, EntityState::kMemorySlots>&>(a<EntityState&>().memory);
    gives<EntityState>(EntityState{a<Vec2>(), a<Vec2>(), a<Vec2>(), a<double>(), a<std::int32_t>(), a<std::int32_t>(), a<Contacts>(), a<bool>(), a<bool>(), a<std::array<double, EntityState::kMemorySlots>>()});

    a<State*>();
    gives<const int&>(a<State&>().frame);
    gives<const std::vector<EntityState>&>(a<State&>().entities);
    gives<State>(State{a<int>(), a<std::vector<EntityState>>()});
    gives<std::uint64_t>(hashOf(a<const State&>(), a<std::uint64_t>()));
    gives<std::uint64_t>(hashOf(a<const State&>()));

    a<Sprite*>();
    gives<const std::string&>(a<Sprite&>().image);
    gives<const std::optional<Box>&>(a<Sprite&>().rect);
    gives<const Vec2&>(a<Sprite&>().offset);
    gives<const Object&>(a<Sprite&>().unknown);
    gives<const std::optional<Vec2>&>(a<Sprite&>().size);
    gives<Sprite>(Sprite{a<std::string>(), a<std::optional<Box>>(), a<Vec2>(), a<Object>(), a<std::optional<Vec2>>()});

    a<Entity*>();
    gives<const std::string&>(a<Entity&>().name);
    gives<const Box&>(a<Entity&>().box);
    gives<const std::string&>(a<Entity&>().controller);
    gives<const std::string&>(a<Entity&>().resolver);
    gives<const Object&>(a<Entity&>().options);
    gives<const Object&>(a<Entity&>().fields);
    gives<const std::optional<Mask>&>(a<Entity&>().mask);
    gives<const std::optional<Sprite>&>(a<Entity&>().sprite);
    gives<const std::string&>(a<Entity&>().group);
    gives<const std::optional<bool>&>(a<Entity&>().solid);
    gives<const bool&>(a<Entity&>().deadly);
    gives<const int&>(a<Entity&>().graze);
    gives<const double&>(a<Entity&>().maxDamage);
    gives<const Object&>(a<Entity&>().properties);
    gives<const Mask*>(a<const Entity&>().maskOrNull());
    gives<Entity>(Entity{a<std::string>(), a<Box>(), a<std::string>(), a<std::string>(), a<Object>(), a<Object>(), a<std::optional<Mask>>(), a<std::optional<Sprite>>(), a<std::string>(), a<std::optional<bool>>(), a<bool>(), a<int>(), a<double>(), a<Object>()});

    a<Stance*>();
    gives<const bool&>(a<Stance&>().grounded);
    gives<const bool&>(a<Stance&>().dropThrough);
    gives<Stance>(Stance{a<bool>(), a<bool>()});

    a<Body*>();
    gives<Contacts>(a<Body&>().move(a<Vec2>(), a<Stance>()));
    gives<Contacts>(a<Body&>().move(a<Vec2>()));
    gives<Resolution>(a<const Body&>().tryMove(a<const Box&>(), a<Vec2>(), a<Stance>()));
    gives<Resolution>(a<const Body&>().tryMove(a<const Box&>(), a<Vec2>()));
    a<Body&>().note(a<std::string_view>());
    gives<int>(a<const Body&>().frame());
    gives<Box>(a<const Body&>().box());
    gives<const Tile&>(a<const Body&>().tileUnderfoot());
    gives<const Tile&>(a<const Body&>().tileAtCentre());
    gives<bool>(a<const Body&>().ladderIn(a<const Box&>()));
    a<Body&>().stopAt(a<Contacts>());
    gives<const TileMap&>(a<Body&>().map);
    gives<const Entity&>(a<Body&>().entity);
    gives<EntityState&>(a<Body&>().state);
    gives<const double&>(a<Body&>().dt);

    a<Handling*>();
    gives<const std::uint32_t&>(a<Handling&>().keys);
    gives<const bool&>(a<Handling&>().walksDiagonally);
    gives<const std::optional<std::size_t>&>(a<Handling&>().heldKeysSlot);
    gives<const std::optional<double>&>(a<Handling&>().runUpSpeed);
    gives<Handling>(Handling{a<std::uint32_t>(), a<bool>(), a<std::optional<std::size_t>>(), a<std::optional<double>>()});

    a<Controller*>();
    a<const Controller&>().prepare(a<EntityState&>());
    a<const Controller&>().advance(a<Body&>(), a<const Input&>());
    gives<Handling>(a<const Controller&>().handling(a<const TileMap&>()));

    a<ControllerType*>();
    gives<ControllerType::Role>(ControllerType::Role::Player);
    gives<ControllerType::Role>(ControllerType::Role::Mover);
    gives<ControllerType::Role>(ControllerType::Role::Platform);
    gives<ControllerType::Role>(ControllerType::Role::Fixture);
    gives<const std::string&>(a<ControllerType&>().name);
    gives<const std::string&>(a<ControllerType&>().summary);
    gives<const ControllerType::Role&>(a<ControllerType&>().role);
    gives<const std::vector<Setting>&>(a<ControllerType&>().fields);
    gives<std::function<std::unique_ptr<Controller> (const Entity &, const Settings &)>>(a<ControllerType&>().create);
    gives<const std::vector<std::string>&>(a<ControllerType&>().memory);
    gives<const std::string&>(a<ControllerType&>().resolver);
    gives<const bool&>(a<ControllerType&>().solid);
    gives<const bool&>(a<ControllerType&>().rides);
    gives<ControllerType>(ControllerType{a<std::string>(), a<std::string>(), a<ControllerType::Role>(), a<std::vector<Setting>>(), a<std::function<std::unique_ptr<Controller> (const Entity &, const Settings &)>>(), a<std::vector<std::string>>(), a<std::string>(), a<bool>(), a<bool>()});

    a<Rules*>();
    gives<const std::vector<Resolver>&>(a<Rules&>().resolvers);
    gives<const std::vector<ControllerType>&>(a<Rules&>().controllers);
    gives<const std::vector<std::string>&>(a<Rules&>().actions);
    gives<const Rules&>(Rules::builtIn());
    gives<Result<const Resolver*>>(a<const Rules&>().resolver(a<std::string_view>()));
    gives<Result<const ControllerType*>>(a<const Rules&>().controller(a<std::string_view>()));
    gives<Result<Action>>(a<const Rules&>().action(a<std::string_view>()));
    gives<Result<const Resolver*>>(a<const Rules&>().resolverOf(a<const Entity&>()));
    gives<Result<>>(a<const Rules&>().check(a<const Entity&>()));
    gives<Rules>(Rules{a<std::vector<Resolver>>(), a<std::vector<ControllerType>>(), a<std::vector<std::string>>()});
    gives<Result<>>(checkBox(a<const Box&>()));

    a<Polygon*>();
    gives<const std::vector<Vec2>&>(a<Polygon&>().points);
    gives<bool>(a<const Polygon&>().contains(a<Vec2>()));
    gives<Polygon>(Polygon{a<std::vector<Vec2>>()});
    gives<std::int64_t>(countOutside(a<const Silhouette&>(), a<const Polygon&>()));

    a<ArtCell*>();
    gives<const std::uint32_t>(ArtCell::kFlipX);
    gives<const std::uint32_t>(ArtCell::kFlipY);
    gives<const std::uint32_t>(ArtCell::kFlipDiagonal);
    gives<const std::uint32_t>(ArtCell::kNumberBits);
    gives<const int&>(a<ArtCell&>().number);
    gives<const std::uint32_t&>(a<ArtCell&>().flips);
    gives<ArtCell>(ArtCell::unpack(a<std::int32_t>()));
    gives<std::int32_t>(a<const ArtCell&>().packed());
    gives<ArtCell>(ArtCell{a<int>(), a<std::uint32_t>()});

    a<AnimationFrame*>();
    gives<const int&>(a<AnimationFrame&>().tile);
    gives<const int&>(a<AnimationFrame&>().milliseconds);
    gives<AnimationFrame>(AnimationFrame{a<int>(), a<int>()});

    a<SheetTile*>();
    gives<const std::optional<TileId>&>(a<SheetTile&>().collision);
    gives<const std::vector<AnimationFrame>&>(a<SheetTile&>().animation);
    gives<const Object&>(a<SheetTile&>().unknown);
    gives<const std::string&>(a<SheetTile&>().image);
    gives<const std::optional<Box>&>(a<SheetTile&>().rect);
    gives<SheetTile>(SheetTile{a<std::optional<TileId>>(), a<std::vector<AnimationFrame>>(), a<Object>(), a<std::string>(), a<std::optional<Box>>()});

    a<Terrain*>();
    gives<const std::string&>(a<Terrain&>().name);
    gives<const bool&>(a<Terrain&>().corners);
    gives<const std::map<int, int>&>(a<Terrain&>().tiles);
    gives<const Object&>(a<Terrain&>().unknown);
    gives<Terrain>(Terrain{a<std::string>(), a<bool>(), a<std::map<int, int>>(), a<Object>()});

    a<Tileset*>();
    gives<const std::string&>(a<Tileset&>().name);
    gives<const std::string&>(a<Tileset&>().image);
    gives<const int&>(a<Tileset&>().firstNumber);
    gives<const int&>(a<Tileset&>().tileWidth);
    gives<const int&>(a<Tileset&>().tileHeight);
    gives<const int&>(a<Tileset&>().margin);
    gives<const int&>(a<Tileset&>().spacing);
    gives<const int&>(a<Tileset&>().columns);
    gives<const int&>(a<Tileset&>().tileCount);
    gives<const std::map<int, SheetTile>&>(a<Tileset&>().tiles);
    gives<const std::vector<Terrain>&>(a<Tileset&>().terrains);
    gives<const Object&>(a<Tileset&>().unknown);
    gives<const Vec2&>(a<Tileset&>().offset);
    gives<const std::string&>(a<Tileset&>().transparent);
    gives<const bool&>(a<Tileset&>().fitsCells);
    gives<bool>(a<const Tileset&>().holds(a<int>()));
    gives<const SheetTile*>(a<const Tileset&>().tile(a<int>()));
    gives<Tileset>(Tileset{a<std::string>(), a<std::string>(), a<int>(), a<int>(), a<int>(), a<int>(), a<int>(), a<int>(), a<int>(), a<std::map<int, SheetTile>>(), a<std::vector<Terrain>>(), a<Object>(), a<Vec2>(), a<std::string>(), a<bool>()});

    a<Decal*>();
    gives<const Box&>(a<Decal&>().box);
    gives<const std::int32_t&>(a<Decal&>().tile);
    gives<const std::string&>(a<Decal&>().image);
    gives<const std::optional<Box>&>(a<Decal&>().rect);
    gives<const std::string&>(a<Decal&>().transparent);
    gives<const double&>(a<Decal&>().rotation);
    gives<const double&>(a<Decal&>().opacity);
    gives<const bool&>(a<Decal&>().repeatsX);
    gives<const bool&>(a<Decal&>().repeatsY);
    gives<Decal>(Decal{a<Box>(), a<std::int32_t>(), a<std::string>(), a<std::optional<Box>>(), a<std::string>(), a<double>(), a<double>(), a<bool>(), a<bool>()});

    a<ArtLayer*>();
    gives<const std::string&>(a<ArtLayer&>().name);
    gives<const bool&>(a<ArtLayer&>().front);
    gives<const bool&>(a<ArtLayer&>().visible);
    gives<const bool&>(a<ArtLayer&>().locked);
    gives<const bool&>(a<ArtLayer&>().collides);
    gives<const double&>(a<ArtLayer&>().opacity);
    gives<const Grid&>(a<ArtLayer&>().cells);
    gives<const Object&>(a<ArtLayer&>().unknown);
    gives<const Vec2&>(a<ArtLayer&>().offset);
    gives<const std::string&>(a<ArtLayer&>().tint);
    gives<const Shared<std::vector<Decal>>&>(a<ArtLayer&>().decals);
    gives<ArtLayer>(ArtLayer{a<std::string>(), a<bool>(), a<bool>(), a<bool>(), a<bool>(), a<double>(), a<Grid>(), a<Object>(), a<Vec2>(), a<std::string>(), a<Shared<std::vector<Decal>>>()});

    a<Boundary*>();
    gives<const std::string&>(a<Boundary&>().name);
    gives<const Polygon&>(a<Boundary&>().polygon);
    gives<const std::string&>(a<Boundary&>().group);
    gives<const bool&>(a<Boundary&>().deadly);
    gives<const Object&>(a<Boundary&>().unknown);
    gives<Boundary>(Boundary{a<std::string>(), a<Polygon>(), a<std::string>(), a<bool>(), a<Object>()});

    a<Origin*>();
    gives<const std::string&>(a<Origin&>().file);
    gives<const Object&>(a<Origin&>().choices);
    gives<Origin>(Origin{a<std::string>(), a<Object>()});

    a<Level*>();
    gives<const TileMap&>(a<Level&>().map);
    gives<const Shared<std::vector<Entity>>&>(a<Level&>().entities);
    gives<const Shared<std::vector<Boundary>>&>(a<Level&>().boundaries);
    gives<const Shared<std::vector<Tileset>>&>(a<Level&>().tilesets);
    gives<const Shared<std::vector<ArtLayer>>&>(a<Level&>().layers);
    gives<const Shared<Object>&>(a<Level&>().unknown);
    gives<const std::string&>(a<Level&>().background);
    gives<const std::optional<Origin>&>(a<Level&>().origin);
    gives<std::optional<int>>(a<const Level&>().findEntity(a<std::string_view>()));
    gives<const Tileset*>(a<const Level&>().tilesetOf(a<int>()));
    gives<Level>(Level{a<TileMap>(), a<Shared<std::vector<Entity>>>(), a<Shared<std::vector<Boundary>>>(), a<Shared<std::vector<Tileset>>>(), a<Shared<std::vector<ArtLayer>>>(), a<Shared<Object>>(), a<std::string>(), a<std::optional<Origin>>()});

    a<Simulation*>();

    a<Simulation::Actor*>();
    gives<const Entity*>(a<Simulation::Actor&>().entity);
    gives<const ControllerType*>(a<Simulation::Actor&>().type);
    gives<const std::unique_ptr<Controller>&>(a<Simulation::Actor&>().controller);
    gives<const Resolver*>(a<Simulation::Actor&>().resolver);
    gives<const ResolverOptions&>(a<Simulation::Actor&>().options);
    gives<const bool&>(a<Simulation::Actor&>().solid);
    gives<const Vec2&>(a<Simulation::Actor&>().size);
    gives<bool>(a<const Simulation::Actor&>().is(a<ControllerType::Role>()));
    gives<bool>(a<const Simulation::Actor&>().usesResolver());
    gives<Simulation::Actor>(Simulation::Actor{a<const Entity*>(), a<const ControllerType*>(), a<std::unique_ptr<Controller>>(), a<const Resolver*>(), a<ResolverOptions>(), a<bool>(), a<Vec2>()});
    gives<Result<Simulation>>(Simulation::create(a<Level>(), a<double>(), a<const Rules&>()));
    gives<Result<Simulation>>(Simulation::create(a<Level>()));
    gives<const Level&>(a<const Simulation&>().level());
    gives<const Rules&>(a<const Simulation&>().rules());
    gives<double>(a<const Simulation&>().fps());
    gives<const std::vector<Simulation::Actor>&>(a<const Simulation&>().actors());
    gives<bool>(a<const Simulation&>().hasDeadlyTiles());
    gives<std::optional<int>>(a<const Simulation&>().mainEntity());
    gives<State>(a<const Simulation&>().start());
    gives<EntityState>(a<const Simulation&>().startOf(a<int>()));
    gives<Box>(a<const Simulation&>().boxOf(a<const State&>(), a<int>()));
    a<const Simulation&>().step(a<State&>(), a<const Input&>(), a<FrameReport*>());
    a<const Simulation&>().step(a<State&>(), a<const Input&>());

    a<PartialState*>();
    gives<const std::optional<double>&>(a<PartialState&>().x);
    gives<const std::optional<double>&>(a<PartialState&>().y);
    gives<const std::optional<double>&>(a<PartialState&>().vx);
    gives<const std::optional<double>&>(a<PartialState&>().vy);
    gives<const std::optional<Contacts>&>(a<PartialState&>().contacts);
    gives<const std::optional<bool>&>(a<PartialState&>().alive);
    gives<const std::optional<bool>&>(a<PartialState&>().facesLeft);
    gives<const std::optional<Vec2>&>(a<PartialState&>().drawOffset);
    gives<const std::map<std::string, double>&>(a<PartialState&>().memory);
    gives<PartialState>(PartialState::whole(a<const EntityState&>(), a<const ControllerType&>()));
    gives<PartialState>(PartialState::outcome(a<const EntityState&>()));
    gives<PartialState>(PartialState{a<std::optional<double>>(), a<std::optional<double>>(), a<std::optional<double>>(), a<std::optional<double>>(), a<std::optional<Contacts>>(), a<std::optional<bool>>(), a<std::optional<bool>>(), a<std::optional<Vec2>>(), a<std::map<std::string, double>>()});
    a<PartialStates*>();

    a<Replay*>();
    gives<const double&>(a<Replay&>().fps);
    gives<const InputTrack&>(a<Replay&>().inputs);
    gives<const PartialStates&>(a<Replay&>().start);
    gives<const PartialStates&>(a<Replay&>().expect);
    gives<const std::set<int>&>(a<Replay&>().bookmarks);
    gives<const Object&>(a<Replay&>().unknown);
    gives<Replay>(Replay{a<double>(), a<InputTrack>(), a<PartialStates>(), a<PartialStates>(), a<std::set<int>>(), a<Object>()});
    gives<Result<State>>(startState(a<const Simulation&>(), a<const PartialStates&>()));
    gives<std::vector<std::string>>(unmetExpectations(a<const Simulation&>(), a<const State&>(), a<const PartialStates&>()));

    a<Comparison*>();

    a<Comparison::Side*>();
    gives<const std::string&>(a<Comparison::Side&>().resolver);
    gives<const std::vector<Vec2>&>(a<Comparison::Side&>().path);
    gives<const std::string&>(a<Comparison::Side&>().reason);
    gives<Comparison::Side>(Comparison::Side{a<std::string>(), a<std::vector<Vec2>>(), a<std::string>()});
    gives<const std::vector<Comparison::Side>&>(a<Comparison&>().sides);
    gives<const std::optional<int>&>(a<Comparison&>().firstDifference);
    gives<Comparison>(Comparison{a<std::vector<Comparison::Side>>(), a<std::optional<int>>()});
    switchResolver(a<Entity&>(), a<const Resolver&>());
    gives<Result<Comparison>>(compareResolvers(a<const Level&>(), a<const Replay&>(), a<int>(), a<std::span<const std::string>>(), a<const Rules&>(), a<const KeepGoing&>()));
    gives<Result<Comparison>>(compareResolvers(a<const Level&>(), a<const Replay&>(), a<int>(), a<std::span<const std::string>>()));
    gives<Result<Comparison>>(compareSimulations(a<std::span<const Simulation>>(), a<const Replay&>(), a<int>(), a<const KeepGoing&>()));
    gives<Result<Comparison>>(compareSimulations(a<std::span<const Simulation>>(), a<const Replay&>(), a<int>()));
    gives<bool>(differ(a<Vec2>(), a<Vec2>()));

    a<Finding*>();
    gives<Finding::Kind>(Finding::Kind::SpawnInSolid);
    gives<Finding::Kind>(Finding::Kind::Embedded);
    gives<Finding::Kind>(Finding::Kind::OutOfBounds);
    gives<Finding::Kind>(Finding::Kind::Tunnelled);
    gives<Finding::Kind>(Finding::Kind::PushedBack);
    gives<Finding::Kind>(Finding::Kind::NotFlush);
    gives<Finding::Kind>(Finding::Kind::Snagged);
    gives<Finding::Kind>(Finding::Kind::Jitter);
    gives<Finding::Kind>(Finding::Kind::SubstepCap);
    gives<Finding::Kind>(Finding::Kind::Crushed);
    gives<const std::array<std::string_view, 10>>(Finding::kKindNames);
    gives<const Finding::Kind&>(a<Finding&>().kind);
    gives<const int&>(a<Finding&>().entity);
    gives<const int&>(a<Finding&>().frame);
    gives<const Vec2&>(a<Finding&>().at);
    gives<const std::string&>(a<Finding&>().message);
    gives<std::string_view>(a<const Finding&>().kindName());
    gives<Finding>(Finding{a<Finding::Kind>(), a<int>(), a<int>(), a<Vec2>(), a<std::string>()});
    judgeMove(a<const TileMap&>(), a<const Resolver&>(), a<const Move&>(), a<const Box&>(), a<std::vector<Finding>&>());
    gives<Move>(standingMove(a<const Simulation::Actor&>(), a<const Box&>()));

    a<Detector*>();
    gives<Detector>(Detector(a<Simulation>(), a<std::optional<int>>()));
    gives<Detector>(Detector(a<Simulation>()));
    gives<std::vector<Finding>>(a<const Detector&>().atStart(a<const State&>()));
    gives<const std::vector<Finding>&>(a<Detector&>().step(a<State&>(), a<const Input&>(), a<FrameReport&>()));
    gives<const std::vector<Finding>&>(a<Detector&>().step(a<State&>(), a<const Input&>()));
    a<Detector&>().forget();

    a<Reason*>();
    gives<Reason::Tone>(Reason::Tone::Plain);
    gives<Reason::Tone>(Reason::Tone::Contact);
    gives<Reason::Tone>(Reason::Tone::Miss);
    gives<const std::string&>(a<Reason&>().text);
    gives<const Reason::Tone&>(a<Reason&>().tone);
    gives<const std::optional<int>&>(a<Reason&>().stage);
    gives<const std::vector<Box>&>(a<Reason&>().areas);
    gives<const std::optional<Vec2>&>(a<Reason&>().point);
    gives<const std::vector<Reason>&>(a<Reason&>().details);
    gives<Reason>(Reason{a<std::string>(), a<Reason::Tone>(), a<std::optional<int>>(), a<std::vector<Box>>(), a<std::optional<Vec2>>(), a<std::vector<Reason>>()});
    gives<std::vector<Reason>>(explain(a<const Simulation&>(), a<const FrameReport&>()));
    gives<std::string>(summarise(a<const Simulation&>(), a<const EntityTrace&>()));
    gives<std::string>(tell(a<const Simulation&>(), a<const Event&>()));

    a<HuntOptions*>();
    gives<const std::int64_t&>(a<HuntOptions&>().frames);
    gives<const std::uint64_t&>(a<HuntOptions&>().seed);
    gives<const int&>(a<HuntOptions&>().shard);
    gives<const int&>(a<HuntOptions&>().shards);
    gives<const int&>(a<HuntOptions&>().threads);
    gives<const bool&>(a<HuntOptions&>().shrinks);
    gives<const KeepGoing&>(a<HuntOptions&>().keepGoing);
    gives<HuntOptions>(HuntOptions{a<std::int64_t>(), a<std::uint64_t>(), a<int>(), a<int>(), a<int>(), a<bool>(), a<KeepGoing>()});

    a<HuntFinding*>();
    gives<const Finding&>(a<HuntFinding&>().finding);
    gives<const InputTrack&>(a<HuntFinding&>().inputs);
    gives<const std::int64_t&>(a<HuntFinding&>().count);
    gives<const bool&>(a<HuntFinding&>().minimal);
    gives<HuntFinding>(HuntFinding{a<Finding>(), a<InputTrack>(), a<std::int64_t>(), a<bool>()});

    a<HuntResult*>();
    gives<const std::size_t>(HuntResult::kMostOfAKind);
    gives<const std::int64_t&>(a<HuntResult&>().frames);
    gives<const std::vector<HuntFinding>&>(a<HuntResult&>().findings);
    gives<const std::int64_t&>(a<HuntResult&>().unlisted);
    gives<const Grid&>(a<HuntResult&>().heat);
    gives<HuntResult>(HuntResult{a<std::int64_t>(), a<std::vector<HuntFinding>>(), a<std::int64_t>(), a<Grid>()});
    gives<HuntResult>(hunt(a<const Simulation&>(), a<State>(), a<const HuntOptions&>()));
    gives<HuntResult>(hunt(a<const Simulation&>(), a<State>()));

    a<Problem*>();
    gives<const std::string&>(a<Problem&>().kind);
    gives<const std::string&>(a<Problem&>().message);
    gives<const Box&>(a<Problem&>().area);
    gives<const std::string&>(a<Problem&>().fixName);
    gives<std::function<void (Level &)>>(a<Problem&>().fix);
    gives<Problem>(Problem{a<std::string>(), a<std::string>(), a<Box>(), a<std::string>(), a<std::function<void (Level &)>>()});
    gives<std::vector<Problem>>(checkLevel(a<const Simulation&>()));

    a<LevelCheck*>();
    gives<std::optional<std::vector<Problem>>>(a<LevelCheck&>().run(a<const Simulation&>(), a<const KeepGoing&>()));
    gives<std::optional<std::vector<Problem>>>(a<LevelCheck&>().run(a<const Simulation&>()));
    a<Target*>();

    a<ReachOptions*>();
    gives<const std::int64_t&>(a<ReachOptions&>().frames);
    gives<const bool&>(a<ReachOptions&>().explore);
    gives<const KeepGoing&>(a<ReachOptions&>().keepGoing);
    gives<ReachOptions>(ReachOptions{a<std::int64_t>(), a<bool>(), a<KeepGoing>()});

    a<JumpSlack*>();
    gives<const int&>(a<JumpSlack&>().frame);
    gives<const int&>(a<JumpSlack&>().earlier);
    gives<const int&>(a<JumpSlack&>().later);
    gives<int>(a<const JumpSlack&>().frames());
    gives<JumpSlack>(JumpSlack{a<int>(), a<int>(), a<int>()});

    a<ReachResult*>();
    gives<ReachResult::Outcome>(ReachResult::Outcome::Reached);
    gives<ReachResult::Outcome>(ReachResult::Outcome::Unreachable);
    gives<ReachResult::Outcome>(ReachResult::Outcome::NotFound);
    gives<const std::array<std::string_view, 3>>(ReachResult::kOutcomeNames);
    gives<const ReachResult::Outcome&>(a<ReachResult&>().outcome);
    gives<const InputTrack&>(a<ReachResult&>().inputs);
    gives<const std::vector<JumpSlack>&>(a<ReachResult&>().jumps);
    gives<const std::int64_t&>(a<ReachResult&>().frames);
    gives<const Grid&>(a<ReachResult&>().visited);
    gives<const bool&>(a<ReachResult&>().explored);
    gives<const std::vector<int>&>(a<ReachResult&>().missed);
    gives<const std::vector<Cell>&>(a<ReachResult&>().traps);
    gives<ReachResult>(ReachResult{a<ReachResult::Outcome>(), a<InputTrack>(), a<std::vector<JumpSlack>>(), a<std::int64_t>(), a<Grid>(), a<bool>(), a<std::vector<int>>(), a<std::vector<Cell>>()});
    gives<ReachResult>(reach(a<const Simulation&>(), a<State>(), a<int>(), a<const Target&>(), a<const ReachOptions&>()));
    gives<ReachResult>(reach(a<const Simulation&>(), a<State>(), a<int>(), a<const Target&>()));
    gives<const int>(kLevelFormatVersion);

    a<LoadOptions*>();
    gives<const std::optional<int>&>(a<LoadOptions&>().tileSize);
    gives<const std::optional<std::set<TileId>>&>(a<LoadOptions&>().solidIds);
    gives<const Rules*>(a<LoadOptions&>().rules);
    gives<LoadOptions>(LoadOptions{a<std::optional<int>>(), a<std::optional<std::set<TileId>>>(), a<const Rules*>()});

    a<LoadedLevel*>();
    gives<const Level&>(a<LoadedLevel&>().level);
    gives<const std::vector<std::string>&>(a<LoadedLevel&>().warnings);
    gives<LoadedLevel>(LoadedLevel{a<Level>(), a<std::vector<std::string>>()});
    gives<Result<LoadedLevel>>(levelFromJson(a<std::string>(), a<const LoadOptions&>()));
    gives<Result<LoadedLevel>>(levelFromJson(a<std::string>()));
    gives<Result<LoadedLevel>>(loadLevel(a<const std::filesystem::path&>(), a<const LoadOptions&>()));
    gives<Result<LoadedLevel>>(loadLevel(a<const std::filesystem::path&>()));
    gives<std::string>(levelToJson(a<const Level&>()));
    gives<Result<>>(saveLevel(a<const std::filesystem::path&>(), a<const Level&>()));
    gives<std::string>(levelToPlainJson(a<const Level&>()));
    gives<std::vector<std::string>>(lostInPlainJson(a<const Level&>()));

    a<QueryServer*>();
    gives<QueryServer>(QueryServer(a<std::optional<TileMap>>(), a<LoadOptions>()));
    gives<QueryServer>(QueryServer());
    gives<std::string>(a<QueryServer&>().answer(a<std::string>()));
    gives<const int>(kReplayFormatVersion);
    gives<Result<Replay>>(replayFromJson(a<std::string>(), a<const Rules&>()));
    gives<Result<Replay>>(replayFromJson(a<std::string>()));
    gives<Result<Replay>>(loadReplay(a<const std::filesystem::path&>(), a<const Rules&>()));
    gives<Result<Replay>>(loadReplay(a<const std::filesystem::path&>()));
    gives<std::string>(replayToJson(a<const Replay&>(), a<const Rules&>()));
    gives<std::string>(replayToJson(a<const Replay&>()));
    gives<Result<>>(saveReplay(a<const std::filesystem::path&>(), a<const Replay&>(), a<const Rules&>()));
    gives<Result<>>(saveReplay(a<const std::filesystem::path&>(), a<const Replay&>()));
    gives<std::string>(frameToJson(a<const Simulation&>(), a<const State&>(), a<std::span<const Event>>()));
    gives<Resolution>(resolveGrid(a<const TileMap&>(), a<const Move&>(), a<Tracer>()));
    gives<Resolution>(resolveGrid(a<const TileMap&>(), a<const Move&>()));
    gives<Resolution>(resolvePixel(a<const TileMap&>(), a<const Move&>(), a<Tracer>()));
    gives<Resolution>(resolvePixel(a<const TileMap&>(), a<const Move&>()));
    gives<Resolution>(resolveProbe(a<const TileMap&>(), a<const Move&>(), a<Tracer>()));
    gives<Resolution>(resolveProbe(a<const TileMap&>(), a<const Move&>()));
    gives<Resolution>(resolveSmooth(a<const TileMap&>(), a<const Move&>(), a<Tracer>()));
    gives<Resolution>(resolveSmooth(a<const TileMap&>(), a<const Move&>()));
    gives<Resolution>(resolveSpan(a<const TileMap&>(), a<const Move&>(), a<Tracer>()));
    gives<Resolution>(resolveSpan(a<const TileMap&>(), a<const Move&>()));

    a<SpanResult*>();
    gives<const double&>(a<SpanResult&>().position);
    gives<const std::optional<Side>&>(a<SpanResult&>().contact);
    gives<SpanResult>(SpanResult{a<double>(), a<std::optional<Side>>()});
    gives<SpanResult>(resolveSpanX(a<const TileMap&>(), a<const Box&>(), a<double>(), a<std::string_view>(), a<Tracer>()));
    gives<SpanResult>(resolveSpanX(a<const TileMap&>(), a<const Box&>(), a<double>()));
    gives<SpanResult>(resolveSpanY(a<const TileMap&>(), a<const Box&>(), a<double>(), a<std::string_view>(), a<Tracer>()));
    gives<SpanResult>(resolveSpanY(a<const TileMap&>(), a<const Box&>(), a<double>()));
    gives<const int>(kSubstepCap);
    gives<Resolution>(resolveSubstep(a<const TileMap&>(), a<const Move&>(), a<Tracer>()));
    gives<Resolution>(resolveSubstep(a<const TileMap&>(), a<const Move&>()));
    gives<Vec2>(walkingVelocity(a<Vec2>(), a<double>()));

    a<BroadPhase*>();
    a<BroadPhase::Pair*>();
    gives<BroadPhase>(BroadPhase());
    gives<BroadPhase>(BroadPhase(a<std::span<const Box>>()));
    a<BroadPhase&>().update(a<std::span<const Box>>());
    a<const BroadPhase&>().collect(a<const Box&>(), a<std::vector<int>&>());
    gives<std::vector<BroadPhase::Pair>>(a<const BroadPhase&>().pairs());

    a<Run*>();
    gives<const std::size_t>(Run::kDefaultBudget);
    gives<Run>(Run(a<Simulation>(), a<State>(), a<std::size_t>()));
    gives<Run>(Run(a<Simulation>(), a<State>()));
    gives<const Simulation&>(a<const Run&>().simulation());
    gives<const InputTrack&>(a<const Run&>().inputs());
    gives<int>(a<const Run&>().lastFrame());
    gives<const State&>(a<const Run&>().last());
    a<Run&>().advance(a<const Input&>(), a<FrameReport*>());
    a<Run&>().advance(a<const Input&>());
    a<Run&>().append(a<const Input&>(), a<const State&>());
    a<Run&>().truncate(a<const State&>());
    gives<int>(a<const Run&>().checkpointFor(a<int>()));
    gives<State>(a<const Run&>().stateAt(a<int>(), a<FrameReport*>()));
    gives<State>(a<const Run&>().stateAt(a<int>()));
    gives<std::size_t>(a<const Run&>().checkpointBytes());

    a<Narrator*>();
    gives<Narrator>(Narrator(a<const TileMap&>(), a<std::vector<std::string>>()));
    gives<Narrator>(Narrator(a<const TileMap&>()));
    gives<std::string>(a<const Narrator&>().tell(a<const Stage&>()));
    gives<std::string>(a<const Narrator&>().tell(a<const Test&>()));
    gives<std::string>(a<const Narrator&>().name(a<const Subject&>()));
    gives<std::string>(textOf(a<Contacts>()));
    gives<std::string>(textOf(a<Vec2>()));
}
