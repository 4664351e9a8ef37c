"""For a shared server: `gunicorn lnclens.wsgi:application`, and `celery -A lnclens.wsgi:celery worker`."""

from dashboard.app import create_app
from dashboard.jobs import manager

application = create_app().server
celery = manager().handle
