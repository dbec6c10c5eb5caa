<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-aetherium-game">
    <comment>Aetherium game or invitation</comment>
    <icon name="aetherium"/>
    <glob pattern="*.aetherium"/>
  </mime-type>
  <mime-type type="application/x-coiled-voyage">
    <comment>Coiled.Spæce voyage</comment>
    <icon name="aetherium"/>
    <glob pattern="*.voyage"/>
  </mime-type>
</mime-info>
