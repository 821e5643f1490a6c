#include "sentences.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

std::string_view edgeName(Side side)
{
    constexpr std::array<std::string_view, 4> kNames{"left edge", "right edge", "top edge", "bottom edge"};
    return kNames[static_cast<std::size_t>(side)];
}

std::string capitalised(std::string text)
{
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::string pixelCount(double count)
{
    return concat(count, count == 1 ? " opaque pixel" : " opaque pixels");
}

std::string headline(const Stage& stage)
{
    const std::string_view axis = stage.axis() == Axis::X ? "X" : "Y";
    const std::string progress =
        concat("wanted ", signedText(stage.wanted), ", moved ", signedText(stage.moved()), ".");
    const std::string distance = roundedText(std::abs(stage.moved()));
    switch (stage.kind) {
    case Stage::Kind::Shorten: return concat("Against solid entities, ", axis, ": ", progress);
    case Stage::Kind::PushOut:
        return concat("The box began inside solid area and was pushed ", nameOf(stage.side), " by ", distance, ".");
    case Stage::Kind::Stuck:
        return "The box began inside solid area, and no move along one axis frees it, so it stays.";
    case Stage::Kind::Cap:
        return concat("The move needs ", stage.wanted, " substeps, but the cap is ", stage.substeps,
                      ", so each is longer than a tile and can pass through walls.");
    case Stage::Kind::Sweep:
        if (stage.merged > 1)
            return concat("Substeps ", stage.substep, " to ", stage.substep + stage.merged - 1, " of ", stage.substeps,
                          ", ", axis, ": ", progress);
        return concat("Substep ", stage.substep, " of ", stage.substeps, ", ", axis, ": ", progress);
    case Stage::Kind::Leap:
        return concat("The whole displacement ", textOf(stage.to.position() - stage.from.position()),
                      " was applied, unchecked.");
    case Stage::Kind::Sample:
        return concat("The ", edgeName(stage.side), " was sampled, ", roundedText(stage.margin),
                      " in from each corner: ", stage.contact ? "contact." : "clear.");
    case Stage::Kind::Correct:
        return concat("Correction for the ", edgeName(stage.side), ": ", axis, " changed by ",
                      signedText(stage.moved()), " to ", roundedText(stage.to.low(stage.axis())), ".");
    case Stage::Kind::Trial:
        return concat("Step ", stage.substep, " of ", stage.substeps, ", ", nameOf(stage.side), ": the trial copy ",
                      stage.contact ? "was refused." : "is free.");
    case Stage::Kind::Ground: return stage.contact ? "Ground test: down." : "Ground test: nothing holds the box up.";
    case Stage::Kind::Unseen: return "The resolver missed something solid.";
    case Stage::Kind::Remark: return stage.text;
    }
    return {};
}

} // namespace

std::string Narrator::tell(const Stage& stage) const
{
    if (!stage.text.empty())
        return stage.text;
    // The last contact is the one that settled the stage. Failing that, the first miss is what a reader asks about.
    const auto contact = std::find_if(stage.tests.rbegin(), stage.tests.rend(),
                                      [](const Test& test) { return isContact(test.verdict); });
    if (contact != stage.tests.rend()) {
        // Ground is followed in a piece for each tile, and the reader wants their sum.
        Test whole = *contact;
        if (whole.verdict == Verdict::Lifted || whole.verdict == Verdict::Lowered) {
            for (const Test& earlier : std::span(stage.tests.begin(), std::prev(contact.base())))
                whole.amount += earlier.verdict == whole.verdict ? earlier.amount : 0;
        }
        return concat(headline(stage), " ", tell(whole));
    }
    const auto miss = std::ranges::find_if(stage.tests, isMiss, &Test::verdict);
    return miss != stage.tests.end() ? concat(headline(stage), " ", tell(*miss)) : headline(stage);
}

std::string Narrator::tell(const Test& test) const
{
    if (!test.text.empty())
        return test.text;
    std::string sentence = tellVerdict(test);
    if (!std::holds_alternative<ShapeId>(test.subject) || !test.surface || !isContact(test.verdict))
        return sentence;
    const Segment& edge = *test.surface;
    if (edge.from == edge.to)
        return concat(sentence, " The corner is at ", textOf(edge.from), ".");
    return concat(sentence, " That edge of it runs from ", textOf(edge.from), " to ", textOf(edge.to), ".");
}

std::string Narrator::tellVerdict(const Test& test) const
{
    const std::string it = name(test.subject);
    const std::string opening = capitalised(it);
    const std::string amount = roundedText(test.amount);
    const std::string_view edge = edgeName(test.side);
    switch (test.verdict) {
    case Verdict::Empty: return concat(opening, " is not solid.");
    case Verdict::Blocked: return concat("The ", edge, " met ", it, ".");
    case Verdict::BlockedBehind:
        return concat("The ", edge, " is already inside ", it, ". Going flush would move it backwards, so it stays.");
    case Verdict::Overlapped: return concat("The box overlapped ", it, ".");
    case Verdict::PixelsBlocked:
        return concat("One pixel further, ", pixelCount(test.amount), " would lie on ", it, ".");
    case Verdict::PixelsSupported: return concat(opening, " holds up ", pixelCount(test.amount), ".");
    case Verdict::Supported: return concat("The box rests on ", it, ".");
    case Verdict::Lifted: return concat("The slope of ", it, " lifted the box by ", amount, ".");
    case Verdict::Lowered: return concat("The box is grounded, so it followed ", it, " down by ", amount, ".");
    case Verdict::LeftGround: return "The ground drops away vertically here, so the box left it.";
    case Verdict::SteppedUp: return concat("The box stepped up ", amount, " onto ", it, ".");
    case Verdict::TooTall:
        return concat("The ", edge, " met ", it, ", whose face rises ", amount,
                      " above the feet: more than step_up allows.");
    case Verdict::Wedged: return concat("The box is wedged: going on would put its head into ", it, ".");
    case Verdict::OneWayFromBelow:
        return concat(opening, " is one-way, and let the box through because the bottom edge began ", amount,
                      " below its top.");
    case Verdict::OneWayNotFalling:
        return concat(opening, " is one-way, and does not block a box moving ", nameOf(test.side), ".");
    case Verdict::DroppedThrough:
        return concat(opening, " is one-way, and let the box through because drop_through is on.");
    case Verdict::LedgePassed:
        return concat(opening, " is a ledge that can be entered moving ", nameOf(test.side), ".");
    case Verdict::OtherGroup: return concat(opening, " is solid only for other groups.");
    case Verdict::ShapeIgnored:
        return concat(opening, std::holds_alternative<ShapeId>(test.subject) ? " is in the way" : " has a shape",
                      ", but this resolver knows only solid ids.");
    case Verdict::SampleSolid: return concat("The sample at ", textOf(test.point.value_or(Vec2{})), " is in ", it, ".");
    case Verdict::SampleEmpty: return concat("The sample at ", textOf(test.point.value_or(Vec2{})), " is clear.");
    case Verdict::WithinTolerance:
        return concat(opening, " reaches only into a corner, within the tolerance of ", amount,
                      ", where nothing is sampled.");
    case Verdict::BetweenSamples: return concat(opening, " lies between samples, which are ", amount, " apart.");
    case Verdict::LeaptOver:
        return concat("The box tunnelled through ", it, ", which lies before the place that was tested.");
    case Verdict::SunkInto: return concat("The box ends ", amount, " deep in ", it, ".");
    case Verdict::SlidAlong:
        return concat(opening, " is steeper here than max_slope, so the box slid ", nameOf(test.side),
                      " along it and was turned aside by ", amount, ".");
    }
    return {};
}

std::string Narrator::name(const Subject& subject) const
{
    if (const auto* cell = std::get_if<Cell>(&subject)) {
        const std::string place = concat(" at column ", cell->col, ", row ", cell->row);
        if (!m_map->grid().contains(*cell))
            return concat("the outside of the map", place);
        const Tile* tile = m_map->tileAt(*cell);
        return concat("tile ", m_map->at(*cell), tile && !tile->name.empty() ? concat(" (", tile->name, ")") : "",
                      place);
    }
    if (const auto* obstacle = std::get_if<ObstacleIndex>(&subject)) {
        if (obstacle->index < std::ssize(m_obstacleNames))
            return concat("the solid entity ", m_obstacleNames[obstacle->index]);
        return concat("obstacle ", obstacle->index);
    }
    if (const auto* side = std::get_if<Side>(&subject))
        return concat("the map's ", edgeName(*side));
    if (const auto* shape = std::get_if<ShapeId>(&subject))
        return nameOfShape(*shape);
    return "solid area";
}

std::string Narrator::nameOfShape(const ShapeId& id) const
{
    constexpr std::array<std::string_view, 4> kRoles{"solid", "one-way", "ladder", "deadly"};
    const CollisionShape* shape = m_map->collisionShape(id);
    if (!shape)
        return concat("shape ", id.index);
    return concat(kRoles[static_cast<std::size_t>(shape->role)], shape->isLine ? " polyline " : " polygon ", id.index,
                  shape->name.empty() ? "" : concat(" (", shape->name, ")"), id.cell ? " of " + name(*id.cell) : "");
}

std::string textOf(Contacts contacts)
{
    std::vector<std::string_view> names;
    for (const Side side : kSides) {
        if (contacts.has(side))
            names.push_back(nameOf(side));
    }
    return names.empty() ? "none" : commaList(names);
}

std::string textOf(Vec2 point)
{
    return concat("(", roundedText(point.x), ", ", roundedText(point.y), ")");
}

} // namespace tilestep
