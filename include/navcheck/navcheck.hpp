#pragma once

// The whole C++ library. A game that links only navcheck::runtime includes <navcheck/baked.hpp> and
// <navcheck/pathfinder.hpp> instead.

#include <navcheck/baked.hpp>
#include <navcheck/baseline.hpp>
#include <navcheck/detour.hpp>
#include <navcheck/diff.hpp>
#include <navcheck/document.hpp>
#include <navcheck/engines.hpp>
#include <navcheck/face_graph.hpp>
#include <navcheck/geometry.hpp>
#include <navcheck/import.hpp>
#include <navcheck/load.hpp>
#include <navcheck/mesh.hpp>
#include <navcheck/outcome.hpp>
#include <navcheck/pathfinder.hpp>
#include <navcheck/pictures.hpp>
#include <navcheck/profile.hpp>
#include <navcheck/progress.hpp>
#include <navcheck/repair.hpp>
#include <navcheck/report_writer.hpp>
#include <navcheck/result.hpp>
#include <navcheck/rule_context.hpp>
#include <navcheck/run.hpp>
#include <navcheck/sections.hpp>
#include <navcheck/settings.hpp>
#include <navcheck/source.hpp>
#include <navcheck/source_layout.hpp>
#include <navcheck/validate.hpp>
