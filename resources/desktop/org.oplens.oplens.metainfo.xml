<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.oplens.oplens</id>
  <name>Oplens</name>
  <summary>Profile viewer for machine-learning jobs</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT AND GPL-3.0-only</project_license>
  <description>
    <p>
      Oplens opens the profiles of PyTorch, MindSpore, ONNX Runtime, JAX and Arm NN, or attaches to a running job. It
      shows where each step spends its time and what to fix first, and exports charts, tables and reports.
    </p>
  </description>
  <launchable type="desktop-id">oplens.desktop</launchable>
  <provides>
    <binary>oplens</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2027-01-04"/>
  </releases>
</component>
