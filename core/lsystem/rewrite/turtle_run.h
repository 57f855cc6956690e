#pragma once

#include "core/lsystem/rewrite/rewriter.h"
#include "core/lsystem/turtle/turtle.h"

namespace sward::lsys {

/// Is called with the turtle before each module, and at the end, from several threads.
using ModuleVisitor = std::function<void(std::size_t module, Turtle& turtle)>;

/// Runs turtles over an interpreted word, in parallel. `moduleMap` leads from `word` to `interpreted`, and is null if
/// they are the same. `visit` may be empty.
Skeleton drawWord(const Word& word, const Word& interpreted, const ModuleMap* moduleMap, const RewritePass& pass,
                  const RuleSet& drawRules, const ModuleVisitor& visit);

} // namespace sward::lsys
