; The Windows installer. It needs no administrator, and never touches the player's data, which is
; in %LOCALAPPDATA%\Aetherium. bundle.py compiles it, and defines VERSION, APP, ICON and OUT.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Aetherium"
!define PROGRAM "$INSTDIR\aetherium-gui.exe"

Name "Aetherium"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Aetherium"
BrandingText "Aetherium ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Aetherium"
VIAddVersionKey FileDescription "Aetherium's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Aetherium ${VERSION} for you alone, and needs no \
    administrator.$\n$\nYour games, voyages, layouts and packs stay as they are."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the app. Your games, voyages, layouts and packs \
    stay, in $LOCALAPPDATA\Aetherium and wherever you saved them."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows will not open a running program for writing.
!macro WaitFor file
    ${DoWhile} ${FileExists} "${file}"
        ClearErrors
        FileOpen $0 "${file}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Aetherium is running. Quit it, and try again." \
            /SD IDCANCEL IDRETRY +2
        Abort "Aetherium is running. Nothing was changed."
    ${Loop}
!macroend

; Only what an installer put there, since the player may have saved something beside it.
!macro RemoveApp
    !insertmacro WaitFor "${PROGRAM}"
    !insertmacro WaitFor "$INSTDIR\aetherium.exe"
    ${If} ${FileExists} "${PROGRAM}"
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$INSTDIR\licences"
        Delete "$INSTDIR\aetherium.exe"
        Delete "${PROGRAM}"
    ${EndIf}
!macroend

!macro AddType extension id title
    WriteRegStr HKCU "${CLASSES}\${extension}" "" "${id}"
    WriteRegStr HKCU "${CLASSES}\${id}" "" "${title}"
    WriteRegStr HKCU "${CLASSES}\${id}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${id}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro RemoveType extension id
    ReadRegStr $0 HKCU "${CLASSES}\${extension}" ""
    ${If} $0 == "${id}"
        DeleteRegValue HKCU "${CLASSES}\${extension}" ""
        DeleteRegKey /ifempty HKCU "${CLASSES}\${extension}"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${id}"
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
    !insertmacro RemoveApp ; or an older release's libraries would be left among the new
    SetOutPath "$INSTDIR"
    File /r "${APP}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Aetherium.lnk" "${PROGRAM}"
    !insertmacro AddType .aetherium Aetherium.Game "Aetherium game or invitation"
    !insertmacro AddType .voyage Aetherium.Voyage "Coiled.Spæce voyage"
    !insertmacro TellExplorer
    SectionGetSize 0 $0
    WriteRegStr HKCU "${LISTING}" DisplayName "Aetherium"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM},0"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveApp
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Aetherium.lnk"
    !insertmacro RemoveType .aetherium Aetherium.Game
    !insertmacro RemoveType .voyage Aetherium.Voyage
    !insertmacro TellExplorer
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
