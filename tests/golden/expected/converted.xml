<mesh>
	<mesh3D>
		<verts>
			<vert x="0" y="0"/>
			<vert x="0" y="-100"/>
			<vert x="100" y="-100"/>
			<vert x="100" y="0"/>
			<vert x="101" y="0"/>
			<vert x="101" y="-100"/>
			<vert x="200" y="-100"/>
			<vert x="200" y="0"/>
			<vert x="20" y="-20"/>
			<vert x="20" y="-40"/>
			<vert x="40" y="-40"/>
			<vert x="500" y="-500" z="100"/>
			<vert x="500" y="-600" z="100"/>
			<vert x="600" y="-600" z="100"/>
		</verts>
		<tris>
			<tri surfaceType="0" edge0StartVert="0" edge1StartVert="2" edge2StartVert="1"/>
			<tri surfaceType="0" edge0StartVert="0" edge1StartVert="3" edge2StartVert="2" edge2Connection="0"/>
			<tri surfaceType="1" edge0StartVert="4" edge1StartVert="6" edge2StartVert="5"/>
			<tri surfaceType="1" edge0StartVert="4" edge1StartVert="7" edge2StartVert="6" edge2Connection="2"/>
			<tri surfaceType="1" edge0StartVert="8" edge1StartVert="10" edge2StartVert="9"/>
			<tri surfaceType="1" edge0StartVert="11" edge1StartVert="13" edge2StartVert="12"/>
		</tris>
	</mesh3D>
</mesh>
