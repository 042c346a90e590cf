-- A source without lines, in which one face names a vertex twice.
return { vertices = { {0,0,0}, {0,0,1}, {1,0,0} }, triangles = { {0,1,2}, {0,1,1} } }
