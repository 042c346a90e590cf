#pragma once

// The table of formats. The enum, names, extensions, detection, reading, writing, folders and help all come from it.
// It is a macro so that each library can take the columns that it is able to link. It is not promised to users.
//
// `library` has the format's code. The last three columns are functions that the table declares: see
// api/format_code.hpp and, for the reader of a level export, ingest/src/level.hpp. A new row goes last, which keeps the
// enum's numbers. A format is written under its first extension.
// clang-format off
#define NAVCHECK_FORMATS(FORMAT) \
    /*     name       library  extensions               recognise            read              write */ \
    FORMAT(xml,       core,    ".xml",                  recognise_xml,       read_xml_file,    write_xml_file) \
    FORMAT(tok,       core,    ".tok",                  recognise_tok,       read_tok_file,    write_tok_file) \
    FORMAT(navbin,    core,    ".navbin",               recognise_navbin,    read_navbin_file, write_navbin_file) \
    FORMAT(detour,    detour,  ".navmesh .mmtile",      recognise_detour,    read_engine_file, write_detour_file) \
    FORMAT(obj,       ingest,  ".obj",                  recognise_obj,       obj_reader,       write_obj_file) \
    FORMAT(gltf,      ingest,  ".glb .gltf",            recognise_gltf,      gltf_reader,      write_gltf_file) \
    FORMAT(lua,       ingest,  ".mesh .mesh.lua",       recognise_lua,       lua_reader,       unwritable) \
    FORMAT(omesh,     ingest,  ".omesh",                recognise_omesh,     omesh_reader,     unwritable) \
    FORMAT(faces,     ingest,  "",                      recognise_faces,     face_list_reader, unwritable) \
    FORMAT(milkshape, ingest,  "",                      recognise_milkshape, milkshape_reader, unwritable) \
    FORMAT(godot,     engines, ".tres .res .tscn .scn", recognise_godot,     read_engine_file, write_godot_file) \
    FORMAT(polyanya,  engines, ".mesh",                 recognise_polyanya,  read_engine_file, write_polyanya_file) \
    FORMAT(fbx,       ingest,  ".fbx",                  recognise_fbx,       fbx_reader,       unwritable) \
    FORMAT(collada,   ingest,  ".dae",                  recognise_collada,   collada_reader,   unwritable) \
    FORMAT(stl,       ingest,  ".stl",                  recognise_stl,       stl_reader,       unwritable)
// clang-format on
