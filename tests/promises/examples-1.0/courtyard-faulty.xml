<mesh>
	<mesh3D>
		<verts>
			<vert x="0" y="0"/>
			<vert x="0" y="900"/>
			<vert x="900" y="900"/>
			<vert x="900" y="0"/>
			<vert x="300" y="300"/>
			<vert x="300" y="600"/>
			<vert x="600" y="600"/>
			<vert x="600" y="300"/>
			<vert x="900" y="600"/>
			<vert x="900" y="300"/>
			<vert x="1300" y="600" z="120"/>
			<vert x="1300" y="300" z="120"/>
			<vert x="1300" y="900" z="120"/>
			<vert x="1800" y="900" z="120"/>
			<vert x="1800" y="0" z="120"/>
			<vert x="1300" y="0" z="120"/>
			<vert x="450" y="450"/>
		</verts>
		<tris>
			<tri edge0StartVert="0" edge1StartVert="1" edge2StartVert="5"/>
			<tri edge0StartVert="0" edge0Connection="0" edge1StartVert="5" edge2StartVert="4"/>
			<tri edge0StartVert="1" edge1StartVert="2" edge2StartVert="6"/>
			<tri edge0StartVert="6" edge0Connection="2" edge1StartVert="1" edge1Connection="0" edge2StartVert="5"/>
			<tri edge0StartVert="2" edge1StartVert="8" edge2StartVert="6" edge2Connection="2"/>
			<tri edge0StartVert="6" edge0Connection="4" edge1StartVert="8" edge2StartVert="9"/>
			<tri edge0StartVert="6" edge0Connection="5" edge1StartVert="9" edge2StartVert="7"/>
			<tri edge0StartVert="7" edge0Connection="6" edge1StartVert="9" edge2StartVert="3"/>
			<tri edge0StartVert="0" edge0Connection="1" edge1StartVert="4" edge2StartVert="7"/>
			<tri edge0StartVert="0" edge0Connection="8" edge1StartVert="7" edge1Connection="7" edge2StartVert="3"/>
			<tri surfaceType="1" edge0StartVert="9" edge0Connection="4" edge1StartVert="8" edge2StartVert="10"/>
			<tri surfaceType="1" edge0StartVert="9" edge0Connection="10" edge1StartVert="10" edge2StartVert="11"/>
			<tri edge0StartVert="10" edge1StartVert="12" edge2StartVert="13"/>
			<tri edge0StartVert="10" edge0Connection="12" edge1StartVert="13" edge2StartVert="14"/>
			<tri edge0StartVert="10" edge0Connection="13" edge1StartVert="14" edge2StartVert="11" edge2Connection="11"/>
			<tri edge0StartVert="11" edge0Connection="14" edge1StartVert="14" edge2StartVert="15"/>
		</tris>
	</mesh3D>
</mesh>
