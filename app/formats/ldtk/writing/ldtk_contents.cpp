#include "ldtk_edit.h"

#include <algorithm>

namespace tilestep {

void refreshLdtkContents(LdtkEdit& edit, JsonNode& layer, JsonNode& entity, bool isDeleted)
{
    const std::vector<JsonNode*> tables = edit.project.partsOf("toc");
    const auto table = std::ranges::find(tables, entity.textOf("__identifier"),
                                         [](JsonNode* one) { return one->textOf("identifier"); });
    if (table == tables.end())
        return;
    const Object iids{{"worldIid", edit.world.textOf(&edit.world == &edit.project ? "dummyWorldIid" : "iid")},
                      {"levelIid", edit.level.valueOf("iid")},
                      {"layerIid", layer.valueOf("iid")},
                      {"entityIid", entity.valueOf("iid")}};
    const auto isIt = [&](JsonNode& entry) {
        return (entry.find("iids") ? *entry.find("iids") : entry).valueOf("entityIid") == entity.valueOf("iid");
    };
    // Before version 1.5 the table had only the ids.
    JsonNode* details = (*table)->find("instancesData");
    if (JsonNode* old = (*table)->find("instances"); old && isDeleted)
        old->parts().remove_if(isIt);
    else if (old && (!details || !old->parts().empty()) && std::ranges::none_of(old->parts(), isIt))
        old->append(iids);
    if (details && isDeleted)
        details->parts().remove_if(isIt);
    if (!details || isDeleted)
        return;

    const auto found = std::ranges::find_if(details->parts(), isIt);
    JsonNode& entry = found != details->parts().end() ? *found : details->append(Object{{"iids", iids}});
    entry.set("worldX", entity.pointOf("px").x + edit.level.numberOf("worldX"));
    entry.set("worldY", entity.pointOf("px").y + edit.level.numberOf("worldY"));
    entry.set("widPx", entity.valueOf("width"));
    entry.set("heiPx", entity.valueOf("height"));
    JsonNode& listed = entry.find("fields") ? *entry.find("fields") : entry.set("fields", Object{});
    JsonNode* definition = edit.definition("entities", entity.numberOf("defUid", -1));
    for (JsonNode* model : definition ? definition->partsOf("fieldDefs") : std::vector<JsonNode*>()) {
        for (JsonNode* field : entity.partsOf("fieldInstances")) {
            if (model->valueOf("exportToToc") == true && field->valueOf("defUid") == model->valueOf("uid"))
                listed.set(field->textOf("__identifier"), field->valueOf("__value"));
        }
    }
}

} // namespace tilestep
