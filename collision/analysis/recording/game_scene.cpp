#include "game_scene.h"

namespace tilestep {

void GameScene::advance(const GameFramePtr& next, int number, const EntityIndex& entities)
{
    for (Body& body : bodies) {
        body.moved = 0;
        body.teleported = false;
    }
    if (!next)
        return;
    frame = next;
    isMapChanged = isMapChanged || next->map || !next->tiles.empty();
    if (next->map)
        tiles = next->map;
    if (!next->tiles.empty()) {
        auto changed = std::make_shared<TileMap>(*tiles);
        for (const auto& [cell, id] : next->tiles)
            changed->set(cell, id);
        tiles = std::move(changed);
    }

    for (const GameFrame::Pose& pose : next->poses) {
        const auto known = entities.find(pose.name);
        Body* body = known ? &bodies[*known] : latecomer(pose, number);
        if (!body)
            continue;
        const Box box = Box::between({}, pose.size.value_or(body->box.size())).at(pose.position);
        const double moved =
            (box.position() - body->box.position()).length() + (box.size() - body->box.size()).length();
        *body = {.pose = {next, &pose},
                 .box = box,
                 .moved = moved,
                 .listedIn = number,
                 .teleported = number > 0 && (pose.teleported || body->listedIn != number - 1 || !body->alive),
                 .alive = pose.alive,
                 .solid = pose.solid.value_or(body->solid),
                 .oneWay = pose.oneWay.value_or(body->oneWay),
                 .form = pose.form.value_or(body->form),
                 .shapes = pose.shapes ? pose.shapes : body->shapes};
    }
    bodies.erase(std::remove_if(bodies.begin() + static_cast<std::ptrdiff_t>(entityCount), bodies.end(),
                                [](const Body& body) { return !body.alive && !body.solid && !body.oneWay; }),
                 bodies.end());
    hasShapedSolids =
        std::ranges::any_of(bodies, [](const Body& body) { return body.stopsOthers() && !body.isPlainBox(); });
}

GameScene::Body* GameScene::latecomer(const GameFrame::Pose& pose, int number)
{
    const std::span latecomers = std::span(bodies).subspan(entityCount);
    const auto known = std::ranges::find_if(latecomers, [&](const Body& body) { return body.pose->name == pose.name; });
    if (known != latecomers.end())
        return &*known;
    if (!pose.size)
        return nullptr;

    // A game need not say when a bullet is gone, so those that it has left out for longest make way.
    constexpr std::size_t kMostLatecomers = 256;
    const Body fresh{.box = Box::between({}, *pose.size).at(pose.position)};
    if (latecomers.size() < kMostLatecomers)
        return &bodies.emplace_back(fresh);
    Body& stalest = *std::ranges::min_element(
        latecomers, {}, [](const Body& body) { return std::pair(body.stopsOthers(), body.listedIn); });
    if (!stalest.stopsOthers() && stalest.listedIn < number)
        return &(stalest = fresh);
    return pose.solid.value_or(false) || pose.oneWay.value_or(false) ? &bodies.emplace_back(fresh) : nullptr;
}

} // namespace tilestep
