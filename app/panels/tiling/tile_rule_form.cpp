#include "tile_rule_form.h"

#include "document/edits/tile_rule_edits.h"
#include "formats/tiling/rule_painting.h"
#include "panels/widgets.h"
#include "pattern_grid.h"
#include "rule_pictures.h"
#include "rule_tree.h"
#include "tools/long_work.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace tilestep {
namespace {

constexpr NumberRange kAnyRuleSeed{.minimum = INT32_MIN, .maximum = INT32_MAX, .whole = true};

/// Reads and changes the rule in hand for the controls of a form.
struct RuleInHand {
    Form& form;
    Workbench bench;

    [[nodiscard]] const TileRule& get() const
    {
        static const TileRule kNone;
        return bench.context.tileRule() ? *bench.context.tileRule() : kNone;
    }

    void set(TileRule changed) const
    {
        if (bench.context.tileRule())
            editTileRules(
                bench.context, Form::tr("Change rule"),
                [place = bench.context.rulePlace(), changed = std::move(changed)](TileRules& rules) {
                    rules.groups[place.group].rules[place.rule] = changed;
                },
                form.gesture());
    }

    /// A getter for a control.
    template <typename Read>
    [[nodiscard]] auto reads(Read read) const
    {
        return [self = *this, read] { return std::invoke(read, self.get()); };
    }

    /// A setter for one. `write` gets a copy of the rule and the control's value.
    template <typename Write>
    [[nodiscard]] auto writes(Write write) const
    {
        return [self = *this, write](auto... value) {
            TileRule changed = self.get();
            write(changed, value...);
            self.set(std::move(changed));
        };
    }

    void addFlag(const QString& label, bool TileRule::*flag, const char* key, const QString& help) const
    {
        form.explain(form.addFlag(label, reads(flag), writes([flag](TileRule& rule, bool isOn) { rule.*flag = isOn; })),
                     key, help);
    }

    void addPercent(const QString& label, double TileRule::*share, const char* key) const
    {
        form.explain(form.addNumber(label, {.maximum = 100, .whole = true, .unit = "%"},
                                    reads([share](const TileRule& rule) { return rule.*share * 100; }),
                                    writes([share](TileRule& rule, double percent) { rule.*share = percent / 100; })),
                     key);
    }

    void addPoint(const QString& label, const NumberRange& range, Vec2 TileRule::*point, const char* key,
                  const QString& help) const
    {
        form.explain(
            form.addPair(label, range, reads(point), writes([point](TileRule& rule, Vec2 to) { rule.*point = to; })),
            key, help);
    }

    void addCell(const QString& label, const NumberRange& range, const std::function<Cell(const TileRule&)>& read,
                 const std::function<void(TileRule&, Cell)>& write, const char* key, const QString& help) const
    {
        form.explain(form.addPair(label, range, reads([read](const TileRule& rule) {
                                      return Pixel{read(rule).col, read(rule).row}.corner();
                                  }),
                                  writes([write](TileRule& rule, Vec2 to) {
                                      write(rule, {floorToInt(to.x), floorToInt(to.y)});
                                  })),
                     key, help);
    }
};

/// A list whose choices follow the level.
QComboBox* changingChoices(const QString& name)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return box;
}

std::vector<CellTest> testsOnOffer(const EditContext& context)
{
    std::vector<CellTest> tests{{CellTest::Kind::Solid}, {CellTest::Kind::Id, true, 0}};
    for (const TileId id : context.knownIds()) {
        if (id != 0)
            tests.push_back({CellTest::Kind::Id, false, id});
    }
    if (const TileRules* rules = context.tileRules()) {
        for (const auto& [name, ids] : rules->sets)
            tests.push_back({.kind = CellTest::Kind::Set, .set = name});
    }
    return tests;
}

void addPatternRows(const RuleInHand& hand)
{
    Form& form = hand.form;
    const EditContext& context = hand.bench.context;
    QComboBox* asked = changingChoices(Form::tr("Ask for"));
    QComboBox* outside = changingChoices(Form::tr("Beyond the map"));
    form.onRefresh([=, &context] {
        QStringList tests;
        for (const CellTest& test : testsOnOffer(context))
            tests << labelOfTest(context.level().map, test);
        setChoices(asked, tests, std::max(static_cast<int>(tests.indexOf(asked->currentText())), 0));
        const std::vector<TileId> ids = context.knownIds();
        QStringList beyond{Form::tr("no match")};
        for (const TileId id : ids)
            beyond << labelOfTest(context.level().map, {CellTest::Kind::Id, false, id});
        const auto known = std::ranges::find(ids, hand.get().outside);
        setChoices(outside, beyond, !hand.get().outside ? 0 : static_cast<int>(known - ids.begin()) + 1);
    });
    const auto setOutside = hand.writes([&context](TileRule& rule, int index) {
        rule.outside = index == 0 ? std::nullopt : std::optional(context.knownIds()[index - 1]);
    });
    QObject::connect(outside, &QComboBox::activated, &form,
                     [=, &form](int index) { form.commitAsOneStep([&] { setOutside(index); }); });

    const auto setTest =
        hand.writes([](TileRule& rule, int index, const CellTest& test) { rule.pattern[index] = test; });
    auto* grid = new PatternGrid(
        context, [=, &context] { return testsOnOffer(context)[asked->currentIndex()]; },
        [=, &form](int index, const CellTest& test) { form.commitAsOneStep([&] { setTest(index, test); }); });
    QWidget* size =
        form.choiceControl(Form::tr("Pattern size"), {"1 × 1", "3 × 3", "5 × 5", "7 × 7", "9 × 9"},
                           hand.reads([](const TileRule& rule) { return rule.side() / 2; }),
                           hand.writes([](TileRule& rule, int half) { resizePattern(rule, 2 * half + 1); }));
    auto* beside = new QWidget;
    stackIn(beside, {size, asked, plainLabel(Form::tr("Click to ask for this, right-click for its opposite."))}, 2);
    beside->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    form.addRow(sideBySide({grid, beside}));
    form.addRow(outside, Form::tr("Beyond the map"));
    form.explain(outside, "outside", Form::tr("What the pattern finds past the map's edge."));
}

void takeSelectedTiles(const RuleInHand& hand, bool asBlock, bool adds)
{
    EditContext& context = hand.bench.context;
    if (!context.tileset() || context.sheet().indices.empty())
        return emit context.notice(Form::tr("First select tiles in the Sheets panel."));
    if (!context.tileRule())
        return;
    const auto take = [=, chosen = context.sheet(), layer = *context.ruleLayer(),
                       place = context.rulePlace()](Level& level) {
        nameSheetsApart(level);
        const Tileset& sheet = (*level.tilesets)[chosen.tileset];
        TileRule& rule = level.layers.edit()[layer].rules->edit().groups[place.group].rules[place.rule];
        if (std::exchange(rule.sheet, sheet.name) != sheet.name || !adds) {
            rule.tiles.clear();
            rule.stopsOn.clear();
        }
        if (asBlock)
            rule.tiles.push_back(blockOfTiles(sheet, chosen.indices));
        for (const int index : asBlock ? std::vector<int>() : chosen.indices)
            rule.tiles.push_back({{index}});
    };
    editWithProgress(context.document(), Form::tr("Change rule"), take);
}

void addTileRows(const RuleInHand& hand)
{
    auto* strip = new QLabel;
    strip->setAccessibleName(Form::tr("Tiles of the rule"));
    strip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hand.form.onRefresh([=] {
        constexpr int kSide = 32;
        constexpr int kMostShown = 16;
        const TileRule& rule = hand.get();
        QPixmap picture(kMostShown * (kSide + 2), kSide);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        for (int index = 0; index < std::min<int>(kMostShown, static_cast<int>(rule.tiles.size())); ++index) {
            const QRectF rect(index * (kSide + 2), 0, kSide, kSide);
            painter.fillRect(rect, strip->palette().base());
            paintTileBlock(painter, rect, hand.bench.level(), hand.bench.images, rule, rule.tiles[index]);
        }
        painter.end();
        strip->setPixmap(picture);
    });
    const auto button = [&](const QString& text, bool asBlock, bool adds, const QString& tip) {
        QToolButton* made = smallButton(text, {}, [=] { takeSelectedTiles(hand, asBlock, adds); });
        made->setToolTip(tip);
        return made;
    };
    hand.form.addRow(strip);
    hand.form.addRow(sideBySide(
        {button(Form::tr("Use tiles"), false, false, Form::tr("Paint one of the tiles selected in Sheets, at random.")),
         button(Form::tr("Use block"), true, false, Form::tr("Paint all the tiles selected in Sheets together.")),
         button(Form::tr("Add block"), true, true, Form::tr("Make the tiles selected in Sheets one more choice.")),
         nullptr}));
}

void addChanceRows(const RuleInHand& hand)
{
    Form& form = hand.form;
    constexpr int kMost = limits::kCellsPerSide;
    form.addHeading(Form::tr("How often"));
    hand.addPercent(Form::tr("Chance"), &TileRule::chance, "chance");
    hand.addCell(
        Form::tr("Every"), {1, kMost, true}, &TileRule::modulo, [](TileRule& rule, Cell to) { rule.modulo = to; },
        "modulo", Form::tr("It applies to every so many columns and rows."));
    hand.addCell(
        Form::tr("Starting at"), {-kMost, kMost, true}, &TileRule::phase,
        [](TileRule& rule, Cell to) { rule.phase = to; }, "phase", Form::tr("The first such column and row."));
    form.addChoice(
        Form::tr("Checker"), {Form::tr("None"), Form::tr("Shift rows"), Form::tr("Shift columns")},
        hand.reads([](const TileRule& rule) { return static_cast<int>(rule.checker); }),
        hand.writes([](TileRule& rule, int index) { rule.checker = static_cast<TileRule::Checker>(index); }));
    form.addFlag(Form::tr("Only in patches"), hand.reads([](const TileRule& rule) { return rule.noise.has_value(); }),
                 hand.writes([](TileRule& rule, bool isOn) {
                     rule.noise = isOn ? std::optional(RuleNoise{rule.seed}) : std::nullopt;
                 }));
    const auto addNoise = [&]<typename T>(const QString& label, const NumberRange& range, T RuleNoise::*part) {
        QWidget* control = form.addNumber(
            label, range, hand.reads([part](const TileRule& rule) { return rule.noise.value_or(RuleNoise()).*part; }),
            hand.writes([part](TileRule& rule, double value) {
                if (rule.noise)
                    (*rule.noise).*part = static_cast<T>(value);
            }));
        form.onRefresh([control, hand] { control->setEnabled(hand.get().noise.has_value()); });
    };
    addNoise(Form::tr("Noise scale"), {.maximum = 1}, &RuleNoise::scale);
    addNoise(Form::tr("Noise octaves"), {1, TileRule::kMostOctaves, true}, &RuleNoise::octaves);
    addNoise(Form::tr("Noise seed"), kAnyRuleSeed, &RuleNoise::seed);
}

void addPlacementRows(const RuleInHand& hand)
{
    constexpr NumberRange kPixels{
        .minimum = -limits::kPixelsPerSide, .maximum = limits::kPixelsPerSide, .whole = true, .unit = "px"};
    hand.form.addHeading(Form::tr("Where its tiles go"));
    hand.addPoint(Form::tr("Pivot"), {.maximum = 1}, &TileRule::pivot, "pivot",
                  Form::tr("The part of a block that lies on the cell: 0 is its first tile, and 1 its last."));
    hand.addPoint(Form::tr("Offset"), kPixels, &TileRule::offset, "offset", Form::tr("Moves the tiles."));
    const QString tip = Form::tr("Moves the tiles further, by a random amount between these two.");
    hand.addCell(
        Form::tr("Jitter from"), kPixels, [](const TileRule& rule) { return rule.jitter.first; },
        [](TileRule& rule, Cell to) {
            rule.jitter = {to, CellRange::spanning(to, rule.jitter.last).last};
        },
        "jitter_min", tip);
    hand.addCell(
        Form::tr("Jitter to"), kPixels, [](const TileRule& rule) { return rule.jitter.last; },
        [](TileRule& rule, Cell to) {
            rule.jitter = {CellRange::spanning(to, rule.jitter.first).first, to};
        },
        "jitter_max", tip);
    hand.addPercent(Form::tr("Tiles' opacity"), &TileRule::opacity, "opacity");
}

} // namespace

void fillTileRuleForm(Form& form, const Workbench& bench)
{
    const RuleInHand hand{form, bench};
    addPatternRows(hand);
    addTileRows(hand);
    hand.addFlag(Form::tr("Also mirrored left to right"), &TileRule::flipsX, "flip_x",
                 Form::tr("The tiles are mirrored too."));
    hand.addFlag(Form::tr("Also mirrored top to bottom"), &TileRule::flipsY, "flip_y",
                 Form::tr("The tiles are mirrored too."));
    hand.addFlag(Form::tr("Stops later rules"), &TileRule::stops, "stop",
                 Form::tr("Otherwise their tiles go under these."));
    addChanceRows(hand);
    addPlacementRows(hand);
}

void fillRuleGroupForm(Form& form, const Workbench& bench)
{
    EditContext& context = bench.context;
    const auto rules = [&context]() -> const TileRules& {
        static const TileRules kNone;
        return context.tileRules() ? *context.tileRules() : kNone;
    };
    const auto group = [=, &context]() -> const TileRuleGroup& {
        static const TileRuleGroup kNone;
        return rules().groups.empty() ? kNone : rules().groups[context.rulePlace().group];
    };
    const auto change = [&context, &form](std::function<void(TileRules&)> apply) {
        editTileRules(context, Form::tr("Change rules"), std::move(apply), form.gesture());
    };
    const auto changeGroup = [=, &context](const std::function<void(TileRuleGroup&)>& apply) {
        if (!rules().groups.empty())
            change([apply, index = context.rulePlace().group](TileRules& all) { apply(all.groups[index]); });
    };
    form.addText(
        Form::tr("Group name"), [=] { return toQt(group().name); },
        [=](const QString& name) { changeGroup([name](TileRuleGroup& own) { own.name = name.toStdString(); }); });
    form.explain(form.addFlag(
                     Form::tr("Its rules are only guesses"), [=] { return group().guesses; },
                     [=](bool isOn) { changeGroup([isOn](TileRuleGroup& own) { own.guesses = isOn; }); }),
                 "guesses", Form::tr("The Fix Rules tool still marks the cells that they paint."));

    form.addHeading(Form::tr("All rules of the layer"));
    form.explain(form.addNumber(
                     Form::tr("Seed"), kAnyRuleSeed, [=] { return rules().seed; },
                     [=](double seed) { change([seed](TileRules& all) { all.seed = static_cast<int>(seed); }); }),
                 "seed", Form::tr("Another seed makes other random choices."));
    form.explain(form.addText(
                     Form::tr("Sets of ids"), [=] { return toQt(textOfIdSets(rules())); },
                     [=, &form](const QString& text) {
                         if (const auto changed = withIdSets(rules(), text.toStdString()))
                             change([changed](TileRules& all) { all = *changed; });
                         else
                             emit form.refused(toQt(changed.error().cause));
                     }),
                 "sets", Form::tr("Ids that a pattern can ask for together, as in walls: 1 3; water: 4"));
    const auto layerNames = [&context] { return toQtList(*context.level().layers, &ArtLayer::name); };
    QWidget* yields = form.textControl(
        Form::tr("Yields to"), [=] { return toQt(rules().yieldsTo); },
        [=](const QString& name) { change([name](TileRules& all) { all.yieldsTo = name.toStdString(); }); },
        layerNames);
    form.addRow(yields, Form::tr("Yields to"));
    form.explain(yields, "yields_to",
                 Form::tr("The name of a layer that you paint by hand. Where it has a tile, no rule applies."));

    const auto layerButton = [&context](const QString& text, void (*apply)(Level&, int)) {
        return smallButton(text, {}, [=, &context] {
            if (const auto layer = context.ruleLayer())
                editWithProgress(context.document(), text, [=](Level& level) { apply(level, *layer); });
        });
    };
    form.addRow(sideBySide({layerButton(Form::tr("Paint anew"), retileLayer),
                            layerButton(Form::tr("Keep tiles, drop rules"), dropTileRules), nullptr}));
}

} // namespace tilestep
