<mesh>
<mesh3D><verts>
<vert x="1" y="{a} &amp; b"/>
</verts></mesh3D></mesh>
