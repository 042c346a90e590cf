set(navcheck_folders base geometry navmesh io xml validate repair compare ingest engines runtime formats routes report api)
