from django.urls import include, path
from oauth2_provider.views import OAuthServerMetadataView

from config import probes

urlpatterns = [
    path("api/", include("api.urls")),
    path("healthz", probes.healthz),
    path("readyz", probes.readyz),
    path("metrics", probes.metrics),
    path("o/", include("api.oauth")),
    path(".well-known/oauth-authorization-server", OAuthServerMetadataView.as_view()),
    path("admin/", include("dashboard.urls")),
    path("", include("web.urls")),  # Before allauth's, to replace its page for signing up.
    path("accounts/", include("allauth.urls")),
]

handler400 = "api.problems.bad_request"
handler500 = "api.problems.server_error"
