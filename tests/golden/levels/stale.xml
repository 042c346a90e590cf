<mesh>
<mesh3D>
<verts><vert x="0" y="0"/><vert x="9" y="0"/><vert x="0" y="9"/></verts>
<tris><tri edge0StartVert="0" edge1StartVert="1" edge2StartVert="2" tint="1"/></tris>
</mesh3D>
<partitioning faces="1"/>
</mesh>
