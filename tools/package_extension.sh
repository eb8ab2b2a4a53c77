#!/bin/sh
# Makes the VS Code extension, with the program's version. Usage: package_extension.sh PROGRAM FILE
set -eu
program=$1 file=$2
version=$("$program" --version | cut -d ' ' -f 2)
source=$(dirname "$0")/../editors/vscode

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/extension"
cp "$source/extension.js" "$work/extension"
sed "s/\"version\": \"0.0.0\"/\"version\": \"$version\"/" "$source/package.json" \
  >"$work/extension/package.json"

cat >"$work/extension.vsixmanifest" <<MANIFEST
<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="riposte" Version="$version" Publisher="riposte"/>
    <DisplayName>Riposte</DisplayName>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
  </Assets>
</PackageManifest>
MANIFEST

cat >"$work/[Content_Types].xml" <<TYPES
<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
TYPES

(cd "$work" && zip -qrX riposte.vsix .)
install -D -m 644 "$work/riposte.vsix" "$file"
