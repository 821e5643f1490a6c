<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.tilestep.tilestep</id>
  <name>Tilestep</name>
  <summary>Level editor and collision debugger for 2D tile games</summary>
  <developer_name>The Tilestep authors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Paint a level, play it, rewind to any frame, and read why the box ended where it did.
    </p>
    <p>
      Tilestep opens Tiled, LDtk and CSV maps, turns replays into tests and hunts for collision faults. Its simulation
      is included as a library, so a game can ship with the collision that was debugged.
    </p>
  </description>
  <launchable type="desktop-id">tilestep.desktop</launchable>
  <provides>
    <binary>tilestep</binary>
    <mediatype>application/x-tilestep-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
