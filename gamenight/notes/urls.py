from django.urls import path

from gamenight.notes import api, rules, views
from spells.printing.downloads import Printing
from spells.printing.views import download

urlpatterns = [
    path("campaigns/<id:campaign_id>/rules", rules.rules, name="rules"),
    path("campaigns/<id:campaign_id>/notes", views.notes, name="notes"),
    path("campaigns/<id:campaign_id>/notes/new", views.NoteEditor.as_view(), name="new-note"),
    path("notes/<id:note_id>", views.note, name="note"),
    path("notes/<id:note_id>/edit", views.NoteEditor.as_view(), name="edit-note"),
    path("notes/<id:note_id>/pin", views.pin, name="pin-note"),
    path("notes/<id:note_id>/remove", views.remove, name="remove-note"),
    path("notes/<id:note_id>/restore", views.restore, name="restore-note"),
    path("notes/<id:note_id>/note.pdf", download(api.note_pdf, Printing), name="note-pdf"),
]
