; The Windows installer: for one user, with no administrator's rights. build.py gives the names in capitals.
Unicode true
Target ${TARGET}
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor ${COMPRESSOR}

!include LogicLib.nsh
!include MUI2.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Skysea"
!define KIND "Skysea.Campaign"

Name Skysea
BrandingText "Skysea ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Skysea"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Skysea
VIAddVersionKey FileDescription "Skysea's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "Skysea is a virtual tabletop for people round one table.$\n$\nThis installs version \
  ${VERSION} for you alone, in place of any other version. Your campaigns and settings stay as they are."
!define MUI_FINISHPAGE_RUN "$INSTDIR\skysea.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your campaigns, their backups and your settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running can't be opened for writing.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Skysea is open. Close it, then retry." /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only our own files, by name: the user may have saved a campaign beside them.
!macro RemoveProgram
  !insertmacro WaitUntilClosed skysea.exe
  !insertmacro WaitUntilClosed vtt.exe
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\skysea.exe"
    Delete "$INSTDIR\vtt.exe"
    Delete "$INSTDIR\uninstall.exe"
  ${EndIf}
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath $INSTDIR
  WriteUninstaller "$INSTDIR\uninstall.exe"
  File /r "${BUNDLE}\*"
  CreateShortcut "$SMPROGRAMS\Skysea.lnk" "$INSTDIR\skysea.exe"

  WriteRegStr HKCU "Software\Classes\.skysea" "" "${KIND}"
  WriteRegStr HKCU "Software\Classes\${KIND}" "" "Skysea campaign"
  WriteRegStr HKCU "Software\Classes\${KIND}\DefaultIcon" "" "$INSTDIR\skysea.exe,0"
  WriteRegStr HKCU "Software\Classes\${KIND}\shell\open\command" "" '"$INSTDIR\skysea.exe" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTING}" DisplayName Skysea
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\skysea.exe,0"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Skysea.lnk"

  ReadRegStr $0 HKCU "Software\Classes\.skysea" ""
  ${If} $0 == "${KIND}"
    DeleteRegKey HKCU "Software\Classes\.skysea"
  ${EndIf}
  DeleteRegKey HKCU "Software\Classes\${KIND}"
  !insertmacro TellExplorer
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
