<tileset name="s" tilewidth="16" tileheight="32" margin="0" spacing="0" objectalignment="bottom">
<tileoffset x="1" y="2"/><grid orientation="isometric" width="16" height="8"/><image source="a.png"/>
<tile id="0" type="light"><properties><property name="range" value="30"/></properties></tile>
</tileset>
