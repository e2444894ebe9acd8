<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="rock" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="rock.png" width="64" height="16"/>
 <tile id="0" type="floor"/>
 <tile id="1" type="wall">
  <properties>
   <property name="hardness" type="float" value="2"/>
  </properties>
 </tile>
 <tile id="3" type="orc">
  <properties>
   <property name="armour" type="int" value="1"/>
   <property name="desc" value="from the tile"/>
  </properties>
 </tile>
</tileset>
