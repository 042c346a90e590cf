#pragma once

#include <navcheck/load.hpp>

#include <cstdint>
#include <string_view>

namespace navcheck::fuzz {

/// Aborts, naming the promise, when it does not hold.
void require(bool holds, const char* promise);

Source source_of(const std::uint8_t* data, std::size_t size, const char* name = "");

/// A small mesh steered by the bytes: mostly a sound grid, so that the rules get past the first fault.
GroundMesh mesh_from(std::span<const std::uint8_t> bytes);

/// What holds for every failure, report and valid mesh, whatever the input.
void check_failure(const Failure& failure);
void check_document(const Document& document);
void check_mesh(const HalfEdgeMesh& mesh);
/// Imports the bytes as a level export, and checks whatever comes of it.
void check_import(const Source& source, Format format);
/// Reads the bytes as an engine's file, checks the ground that is made, mends it and checks what is written.
void check_engine_file(const Source& source, Format format);
/// A valid mesh written as OBJ reads back valid and with as many islands, or is refused.
void check_obj_reads_back(const Document& valid);
/// Each ground-mesh format gives the document back, or refuses it by name.
void check_round_trip(const Document& document);

} // namespace navcheck::fuzz
