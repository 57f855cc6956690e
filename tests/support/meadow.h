#pragma once

#include "core/edit/stroke.h"

#include <QTemporaryDir>

namespace sward::test {

/// Of the first layer.
std::vector<Root> rootsOf(const Project& project);

/// Drags a brush over the first layer, or over the ground.
void brush(Project& project, const Brush& brush, std::initializer_list<glm::vec2> path);

/// Returns its path.
std::string writeIn(const QTemporaryDir& folder, const std::string& name, std::string_view bytes);

/// A level 1 km from its origin, as OBJ: a yard of 20 by 20 m that rises by 1 in 10 along x, with a hut of 4 by 4 m in
/// the middle whose roof is at 9 m, and 4 m to the east of it a terrace at `terraceHeight`.
std::string yardAsObj(double terraceHeight = 5);

/// All of that yard under grass, with the hut as a blocker.
Project yardProject(const QTemporaryDir& folder, double terraceHeight = 5);

} // namespace sward::test
