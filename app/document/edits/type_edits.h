#pragma once

#include "instance_edits.h"

#include <QString>

// Each edit here is one undo step. `type` names one of the level in hand. In a project, the edit reaches the shared
// type and every room that has the same type under that name.

namespace tilestep {

class Document;

/// Whether the level, or any room of the project, has a type of this name.
[[nodiscard]] bool hasTypeNamed(const Document& document, const std::string& name);

/// Calls `visit` with each entity of a type, and the index of its room.
void forEachInstance(const Document& document, const std::string& type,
                     const std::function<void(const Entity&, int room)>& visit);

/// Adds a type as large as a cell, and returns its name. In a project, the rooms share it.
std::string addBlankType(Document& document);

/// Adds a type with the values of the first of these entities, makes all of them its instances without changing how
/// they play, and returns its name. Properties that suit a kind become its fields.
std::string makeTypeFrom(Document& document, const std::vector<int>& entities);

/// A change that would make the type invalid is not made.
void changeType(Document& document, const std::string& type, const std::function<void(EntityType&)>& change,
                const QString& gesture = {});

/// No type may have `name`.
void renameType(Document& document, const std::string& type, const std::string& name);

/// Its instances keep their values.
void deleteType(Document& document, const std::string& type);

/// Adds a number under a name that is free.
void addTypeField(Document& document, const std::string& type);

/// The type may have no other field or property of that name. An instance that has a property of that name keeps it:
/// as its value of the field if that is possible, and otherwise under a numbered name.
void renameTypeField(Document& document, const std::string& type, const std::string& field, const std::string& name);

/// Values go between numbers and text where they can, and the texts in use become the choices. Other overrides that
/// do not suit the kind are dropped.
void changeFieldKind(Document& document, const std::string& type, const std::string& field, TypeField::Kind kind);

} // namespace tilestep
