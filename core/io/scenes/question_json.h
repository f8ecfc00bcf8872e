#pragma once

#include "core/io/scenes/json_file.h"
#include "core/scene/question.h"

namespace basislab {

/// `hasSolution` is false for the question of a homework copy. The keys of stored progress are hashes of this
/// JSON, so it must not change for a question of format 2.
QJsonObject questionToJson(const Question& question, bool hasSolution = true);
Question questionFromJson(const JsonNode& json, bool hasSolution);

/// Returns a quantity's key. Throws InputError if no quantity has that key.
std::string quantityKeyFromJson(const JsonNode& json);

} // namespace basislab
