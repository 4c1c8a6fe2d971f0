<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- The project has no domain, and `local` is one that nobody can own. -->
  <id>local.dungeonlab.editor</id>
  <!-- AppStream requires this licence, which is of this file alone. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>Dungeon Lab</name>
  <summary>Design, study and play Dungeon Game grids</summary>
  <description>
    <p>
      A knight crosses a grid, moving right or down, and his HP must never fall to 0. Paint the cells,
      and the HP that he needs at every one of them is solved again as you go.
    </p>
    <ul>
      <li>Design levels with your own monsters, or work on Tiled maps and LDtk projects</li>
      <li>Step through the methods, and watch your own solution fill its table</li>
      <li>Send a pack to anyone as one web page, and see where they went wrong</li>
    </ul>
  </description>
  <launchable type="desktop-id">dungeonlab.desktop</launchable>
  <provides><binary>dungeonlab</binary></provides>
  <content_rating type="oars-1.1"/>
</component>
