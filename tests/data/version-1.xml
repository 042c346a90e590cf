<mesh majorRelease="5">
	<mesh3D>
		<verts>
			<vert x="-40" y="0" tint="red"/>
			<vert x="0" y="300" z="20"/>
			<vert x="400" y="300" z="x41a40000"/>
			<vert x="400" y="0"/>
		</verts>
		<tris>
			<tri sectionID="0" userData="-9" edge0StartVert="0" edge1StartVert="1" edge2StartVert="3"/>
			<tri surfaceType="1" edge0StartVert="3" edge0StartZ="12" edge0Connection="0" edge1StartVert="1" edge2StartVert="2" tag="a"/>
		</tris>
	</mesh3D>
	<notes by="level design">mind the step</notes>
</mesh>
