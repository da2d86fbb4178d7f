from django.urls import path

from healthqa.web.asking import answering, pages, settings_section

urlpatterns = [
    path("", pages.new_conversation, name="ask"),
    path("answer/", answering.answer, name="ask-answer"),
    path("history/", pages.history, name="ask-history"),
    path("settings/", settings_section.save, name="ask-settings"),
    path("<int:conversation_id>/", pages.conversation, name="ask-conversation"),
    path("<int:conversation_id>/delete/", pages.delete, name="ask-delete"),
    path("<int:conversation_id>/<int:position>/sent/", pages.sent, name="ask-sent"),
]
