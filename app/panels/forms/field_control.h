#pragma once

#include "entity_access.h"

namespace tilestep {

/// The control that suits the kind of a type's field. `set` is given only values that pass the field's check.
[[nodiscard]] QWidget* fieldControl(const EntityAccess& access, const QString& name, const TypeField& field,
                                    const Form::Get<Value>& get, const Form::Set<const Value&>& set);

/// All that decides which controls a type's fields have.
[[nodiscard]] std::string layoutOfFields(const EntityType& type);

} // namespace tilestep
