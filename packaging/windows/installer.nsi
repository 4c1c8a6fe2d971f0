; Installs for one user, so it needs no administrator. packaging/build.sh gives the five definitions.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
; The two programs are nearly the same, and with this dictionary the second costs little.
SetCompressor /SOLID lzma
SetCompressorDictSize 64

Name "Dungeon Lab"
OutFile "${OUT}"
!define PROGRAM "Dungeon Lab.exe"
!define CLASS "DungeonLab.File"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\DungeonLab"
InstallDir "$LOCALAPPDATA\Programs\Dungeon Lab"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

VIProductVersion "${NUMBERS}.0"
VIAddVersionKey ProductName "Dungeon Lab"
VIAddVersionKey FileDescription "Dungeon Lab Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!include MUI2.nsh
!define MUI_ICON dungeonlab.ico
!define MUI_UNICON dungeonlab.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\${PROGRAM}"
; No page offers another folder, where it might write over the user's files.
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Runs a macro on each extension, and has Explorer look again.
!macro ForEachExtension action
  !insertmacro ${action} .json
  !insertmacro ${action} .csv
  !insertmacro ${action} .tmx
  !insertmacro ${action} .tmj
  !insertmacro ${action} .ldtk
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

; An entry under Open With. The extension's own default stays as it is.
!macro Offer extension
  WriteRegStr HKCU "Software\Classes\${extension}\OpenWithProgids" "${CLASS}" ""
!macroend

!macro Withdraw extension
  DeleteRegValue HKCU "Software\Classes\${extension}\OpenWithProgids" "${CLASS}"
  DeleteRegKey /ifempty HKCU "Software\Classes\${extension}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "Software\Classes\${extension}"
!macroend

; Waits until a program can be opened for writing, which it can't while it runs.
!macro AwaitClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Close Dungeon Lab first." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

!macro AwaitAllClosed
  !insertmacro AwaitClosed "${PROGRAM}"
  !insertmacro AwaitClosed "bin\dungeonlab.exe"
!macroend

Section
  !insertmacro AwaitAllClosed
  ; Only an earlier version's own uninstaller knows which files that had.
  ${If} ${FileExists} "$INSTDIR\Uninstall.exe"
    ExecWait '"$INSTDIR\Uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  ; The shortcut starts in this folder, and so do the first file dialogs.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Dungeon Lab.lnk" "$INSTDIR\${PROGRAM}"

  WriteRegStr HKCU "Software\Classes\${CLASS}\DefaultIcon" "" "$INSTDIR\${PROGRAM},0"
  WriteRegStr HKCU "Software\Classes\${CLASS}\shell\open\command" "" '"$INSTDIR\${PROGRAM}" "%1"'
  !insertmacro ForEachExtension Offer

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "Dungeon Lab"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

; Settings, stars and recovery files stay.
Section Uninstall
  !insertmacro AwaitAllClosed
  !include "${REMOVAL}"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Dungeon Lab.lnk"
  DeleteRegKey HKCU "Software\Classes\${CLASS}"
  !insertmacro ForEachExtension Withdraw
  DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd
