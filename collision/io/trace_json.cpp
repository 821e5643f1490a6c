#include "trace_json.h"

namespace tilestep {
namespace {

Test readOutsideTest(const Field& field, const Stage& stage)
{
    Test test{.area = stage.to, .side = stage.side};
    if (field.value().as<std::string>()) {
        test.text = field.text();
        return test;
    }
    Members members(field);
    test.text = members.require("text").text();
    if (const auto contact = members.find("contact"); contact && contact->flag())
        test.verdict = Verdict::Blocked;
    if (const auto area = members.find("area")) {
        // An area may be a line, such as the top of a plank, so it is not read as a box.
        const std::vector<Field> parts = area->elements();
        if (parts.size() != 4)
            area->expected("[x, y, width, height]");
        constexpr double kFar = 4 * limits::kCoordinate;
        test.area = {parts[0].number(-kFar, kFar), parts[1].number(-kFar, kFar), parts[2].number(-kFar, kFar),
                     parts[3].number(-kFar, kFar)};
    }
    if (const auto col = members.find("col"))
        test.subject = Cell{col->integer(), members.require("row").integer()};
    if (const auto point = members.find("point"))
        test.point = point->point();
    return test;
}

Stage readOutsideStage(const Field& field, const Box& end)
{
    Stage stage{.kind = Stage::Kind::Remark, .from = end, .to = end};
    if (field.value().as<std::string>()) {
        stage.text = field.text();
        return stage;
    }
    Members members(field);
    stage.text = members.require("text").text();
    members.read("contact", stage.contact);
    if (const auto from = members.find("from")) {
        stage.from = from->box();
        stage.to = members.require("to").box();
        const Vec2 moved = stage.to.position() - stage.from.position();
        const Axis axis = std::abs(moved.x) > std::abs(moved.y) ? Axis::X : Axis::Y;
        const auto side = members.find("side");
        stage.side = side ? side->side() : leadingSide(axis, moved[axis]);
        stage.wanted = stage.moved();
        members.read("wanted", stage.wanted, -limits::kCoordinate, limits::kCoordinate);
        stage.kind = stage.wanted != 0 || moved != Vec2{} ? Stage::Kind::Sweep : Stage::Kind::Remark;
    }
    for (const Field& test : members.elements("tests"))
        stage.tests.push_back(readOutsideTest(test, stage));
    return stage;
}

} // namespace

Trace readOutsideTrace(Members& members, const Box& end)
{
    Trace trace;
    for (const Field& stage : members.elements("trace"))
        trace.push_back(readOutsideStage(stage, end));
    return trace;
}

} // namespace tilestep
