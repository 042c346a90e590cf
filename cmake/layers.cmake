set(navcheck_folders base geometry navmesh xml validate repair generate formats routes compare report api)
