#pragma once

#include <tilestep/geometry/mask.h>
#include <tilestep/world/shared.h>
#include <tilestep/world/touch_rule.h>

#include <map>
#include <set>

namespace tilestep {

/// One picture of a sprite's animation.
struct SpriteFrame {
    Box rect; ///< the part of the sprite's image
    int milliseconds = 100;

    friend bool operator==(const SpriteFrame&, const SpriteFrame&) = default;
};

/// A picture drawn for an entity. It has no effect on collision. One with no image leaves the entity's box see-through.
struct Sprite {
    std::string image;       ///< a path, relative to the level's file
    std::optional<Box> rect; ///< the part of the image to draw; all of it if absent
    Vec2 offset;             ///< from the box's top-left corner to the sprite's
    Object unknown;
    std::optional<Vec2> size; ///< what it is stretched to

    /// What is drawn in place of `rect`, by what the entity is doing: one of kMotions, or a name of the game's own.
    std::map<std::string, std::vector<SpriteFrame>, std::less<>> animations;
    static constexpr std::array<std::string_view, 6> kMotions{"idle", "run", "jump", "fall", "up", "down"};

    friend bool operator==(const Sprite&, const Sprite&) = default;
};

/// An entity as the level describes it, before anything has moved.
struct Entity {
    std::string name; ///< unique in its level
    Box box;
    std::string controller = "static";
    std::string resolver; ///< empty for the controller's default
    Object options;       ///< of the resolver
    Object fields;        ///< the controller's fields, and any keys that Tilestep does not know
    std::optional<Mask> mask;
    std::optional<Sprite> sprite;
    std::string group;
    std::optional<bool> solid; ///< absent for the controller's default
    bool deadly = false;
    int graze = 0;        ///< an overlap of fewer pixels is not a hit
    double maxDamage = 0; ///< what it deals to a target that it covers entirely
    Object properties;

    std::vector<TouchRule> onTouch; ///< the first that applies runs
    bool present = true;            ///< an absent entity is not drawn, moved or met
    bool oneWay = false;            ///< if it is solid, then only from above
    bool mirrorMask = false;        ///< its mask is mirrored while it faces left

    /// Keys of `fields` that are the user's own although the controller has such a field, because the level's file is
    /// older than the field. They do nothing.
    std::set<std::string> idleFields;

    /// The name of its type, if it has one. The members above then hold the type's values, apart from its own.
    std::string type;
    std::set<std::string> ownKeys; ///< those that stay its own even while its type has the same value

    [[nodiscard]] const Mask* maskOrNull() const { return mask ? &*mask : nullptr; }

    /// `fields` without the idle ones.
    [[nodiscard]] Object activeFields() const;

    /// Sets a field of the controller. An idle key of that name first moves into `properties`.
    void setField(const std::string& key, Value value);

    friend bool operator==(const Entity&, const Entity&) = default;
};

/// Moves a member of `unknown`, if there is one, into `properties`, under a name that is free there.
void moveIntoProperties(std::string_view key, Object& unknown, Object& properties);

/// A level's entities. As any Shared, and besides, a few of very many can be changed without copying the others.
template <>
class Shared<std::vector<Entity>> {
public:
    Shared() = default;
    Shared(std::vector<Entity> entities) : m_base(Base{std::move(entities)}) {}

    /// After edit(index), the first of these puts the whole vector together. The other members never need to.
    const std::vector<Entity>& operator*() const;
    const std::vector<Entity>* operator->() const { return &**this; }

    [[nodiscard]] int size() const { return static_cast<int>(m_base->entities.size()); }
    const Entity& operator[](int index) const;

    /// Each is valid until this object is next copied or edited.
    std::vector<Entity>& edit();
    Entity& edit(int index);

    /// The indices at which two lists differ, ascending. Absent if they differ in length.
    [[nodiscard]] std::optional<std::vector<int>> differences(const Shared& other) const;

    friend bool operator==(const Shared& a, const Shared& b) { return a.differences(b) == std::vector<int>(); }

private:
    struct Base {
        std::vector<Entity> entities;
    };
    struct Changes;

    Shared<Base> m_base;
    std::shared_ptr<Changes> m_changes; ///< null if there are none, as always in a compact build
};

} // namespace tilestep
